#include "bindings/planners.hpp"

#include "bindings/interrupts.hpp"
#include "wayfield/core/threads.hpp"
#include "wayfield/io/plan3d_json.hpp"
#include "wayfield/io/query_file.hpp"
#include "wayfield/io/route_json.hpp"

namespace wayfield::python {
namespace {

constexpr const char* kRouteCapsule = "wayfield.route";

/// One of a job's answers, which are not copied.
template <typename Answer>
struct Answered {
  SharedAnswers<Answer> answers;
  std::size_t index;
};

using AnyRoute =
    std::variant<PlannedRoute, PlannedFlight, Answered<cli::RouteAnswer>, Answered<cli::FlightAnswer>>;

const auto& planned(const auto& route) { return route; }
template <typename Answer>
const auto& planned(const Answered<Answer>& one) {
  return one.answers->kept[one.index].route;
}

Json json_of(const auto& route) { return plan_json(route.plan); }
template <typename Answer>
Json json_of(const Answered<Answer>& one) {
  return one.answers->line(one.index, one.answers->kept[one.index]);
}

/// What differs between planning in 2D and in 3D.
template <typename OnePlanner>
struct Kind;

template <>
struct Kind<Planner> {
  using Route = PlannedRoute;
  using Ends = Query;

  static auto ends_of(const Query& query) { return std::pair(query.start, query.goal); }

  static Waypoint place_of(std::string_view name, py::handle value) {
    const auto [at, count] = few_of(name, value, 2, 3, "(x, y) or (x, y, heading)");
    return {at[0], at[1], count == 3 ? std::optional(at[2]) : std::nullopt};
  }
};

template <>
struct Kind<Planner3d> {
  using Route = PlannedFlight;
  using Ends = Segment3;

  static auto ends_of(const Segment3& query) { return query; }

  static Vec3 place_of(std::string_view name, py::handle value) {
    const auto [x, y, z] = few_of(name, value, 3, 3, "(x, y, z)").at;
    return {x, y, z};
  }
};

std::vector<double> numbers_in(const Waypoint& place) {
  return place.heading ? std::vector{place.x, place.y, *place.heading} : std::vector{place.x, place.y};
}

std::vector<double> numbers_in(Vec3 place) { return {place.x, place.y, place.z}; }

std::vector<Array> tables_of(const Plan& plan) {
  std::vector<Array> tables{array_of(plan.path)};
  for (const Path& path : plan.alternatives) tables.push_back(array_of(path));
  return tables;
}

std::vector<Array> tables_of(const Plan3d& plan) {
  return {array_of(plan.trajectory, [](const TrajectoryPoint& point) {
    const auto& [at, velocity, time, distance, energy] = point;
    return std::array{time, at.x, at.y, at.z, velocity.x, velocity.y, velocity.z, distance, energy};
  })};
}

AnyRoute* route_in(py::handle capsule) {
  return static_cast<AnyRoute*>(PyCapsule_GetPointer(capsule.ptr(), kRouteCapsule));
}

/// A capsule costs a tenth as much to make as an object of a bound class.
py::object capsule_of(std::unique_ptr<AnyRoute> route) {
  PyObject* capsule =
      PyCapsule_New(route.get(), kRouteCapsule, [](PyObject* self) { delete route_in(self); });
  if (capsule == nullptr) throw py::error_already_set();
  std::ignore = route.release();
  return py::reinterpret_steal<py::object>(capsule);
}

template <typename Answer>
py::list routes_of(const SharedAnswers<Answer>& answers) {
  py::list capsules;
  for (std::size_t i = 0; i < answers->kept.size(); ++i)
    capsules.append(capsule_of(std::make_unique<AnyRoute>(Answered<Answer>{answers, i})));
  return capsules;
}

template <typename OnePlanner>
py::object plan_one(const OnePlanner& planner, py::handle start, py::handle goal, py::handle via) {
  using Own = Kind<OnePlanner>;
  auto held = std::make_unique<AnyRoute>(std::in_place_type<typename Own::Route>);
  auto& route = std::get<typename Own::Route>(*held);
  route.waypoints.reserve(2);
  route.waypoints.push_back(Own::place_of("start", start));
  if (!via.is_none()) {
    for (const py::handle place : via) route.waypoints.push_back(Own::place_of("each of via", place));
  }
  route.waypoints.push_back(Own::place_of("goal", goal));
  route.plan = without_gil([&] { return planner.plan(route.waypoints); });
  return capsule_of(std::move(held));
}

template <typename OnePlanner>
py::list plan_many(const OnePlanner& planner, const Input& input) {
  using Queries = std::vector<typename Kind<OnePlanner>::Ends>;
  if (!input.is<Queries>()) throw InputError("queries must have 4 columns on a 2D map, and 6 on a 3D one");
  const Queries& queries = *input.as<Queries>();
  std::vector<typename Kind<OnePlanner>::Route> routes(queries.size());
  Interrupts interrupts;
  without_gil([&] {
    // oneTBB hands on the first exception, and starts no more work after it.
    parallel_for(static_cast<int>(queries.size()), [&](int i) {
      const auto [start, goal] = Kind<OnePlanner>::ends_of(queries[i]);
      routes[i] = {{start, goal}, planner.plan(start, goal)};
      if (interrupts.is_own_thread()) interrupts.check();
    });
  });
  py::list capsules;
  for (auto& route : routes) capsules.append(capsule_of(std::make_unique<AnyRoute>(std::move(route))));
  return capsules;
}

/// Called by Python itself, as pybind11's dispatch takes half as long as a short query. `self` is a capsule
/// of an AnyPlanner.
PyObject* plan_directly(PyObject* self, PyObject* const* arguments, Py_ssize_t count) {
  try {
    if (count != 3) throw InputError("give a start, a goal and via");
    const auto plan = [&](const auto& planner) {
      return plan_one(*planner, arguments[0], arguments[1], arguments[2]);
    };
    return std::visit(plan, static_cast<AnyPlanner*>(PyCapsule_GetPointer(self, nullptr))->planner)
        .release()
        .ptr();
  } catch (py::error_already_set& error) {
    error.restore();
  } catch (const InputError& error) {
    set_python_error(error);
  } catch (const std::bad_alloc&) {
    PyErr_NoMemory();
  } catch (const std::exception& error) {
    py::set_error(PyExc_RuntimeError, error.what());
  }
  return nullptr;
}

py::object plan_function(const AnyPlanner& planner) {
  static PyMethodDef method{"plan",
                            reinterpret_cast<PyCFunction>(reinterpret_cast<void (*)()>(plan_directly)),
                            METH_FASTCALL, nullptr};
  const py::capsule self(new AnyPlanner(planner), [](void* held) { delete static_cast<AnyPlanner*>(held); });
  return py::reinterpret_steal<py::object>(PyCFunction_New(&method, self.ptr()));
}

template <typename Read>
void bind_reader(py::module_& module, const char* name, Read read) {
  module.def(name, [read](py::handle capsule) {
    const AnyRoute* route = route_in(capsule);
    if (route == nullptr) throw py::error_already_set();
    return std::visit(read, *route);
  });
}

}  // namespace

void bind_planners(py::module_& module) {
  py::class_<AnyPlanner>(module, "Planner")
      .def("plan_function", plan_function)
      .def("plan_many", [](const AnyPlanner& any, const Input& queries) {
        return std::visit([&](const auto& planner) { return plan_many(*planner, queries); }, any.planner);
      });
  py::class_<AnyAnswers>(module, "Answers").def("routes", [](const AnyAnswers& any) {
    return std::visit([](const auto& answers) { return routes_of(answers); }, any.answers);
  });
  bind_reader(module, "outcome_of", [](const auto& route) {
    const auto& plan = planned(route).plan;
    return py::tuple(py::make_tuple(to_string(plan.status), text_of(plan.reason), plan.length()));
  });
  bind_reader(module, "json_of", [](const auto& route) { return std::string(json_of(route).text()); });
  bind_reader(module, "tables_of", [](const auto& route) { return tables_of(planned(route).plan); });
  bind_reader(module, "query_of", [](const auto& route) {
    const auto& waypoints = planned(route).waypoints;
    std::vector<std::vector<double>> places;
    places.reserve(waypoints.size());
    for (const auto& place : waypoints) places.push_back(numbers_in(place));
    return std::pair(places, std::is_same_v<decltype(waypoints), const Polyline3&>);
  });
}

}  // namespace wayfield::python
