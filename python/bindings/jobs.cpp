#include <mutex>

#include "bindings/interrupts.hpp"
#include "bindings/planners.hpp"
#include "cli/command_line.hpp"
#include "cli/simulate_runs.hpp"
#include "cli/survey_command.hpp"
#include "cli/track_run.hpp"

namespace wayfield::python {
namespace {

template <typename T>
using Shared = std::shared_ptr<const T>;

/// A command sets the whole process's limit on threads. The last one to end lifts it.
class RunningJob {
 public:
  RunningJob() {
    const std::scoped_lock lock(mutex);
    ++running;
  }
  RunningJob(const RunningJob&) = delete;
  RunningJob& operator=(const RunningJob&) = delete;
  ~RunningJob() {
    const std::scoped_lock lock(mutex);
    if (--running == 0) set_thread_limit(0);
  }

 private:
  static inline std::mutex mutex;
  static inline int running = 0;
};

Array array_of_trace(const std::vector<TracePoint>& trace) {
  return array_of(trace, [](const TracePoint& at) {
    return std::array{at.time, at.pose.position.x, at.pose.position.y, at.pose.heading};
  });
}

Array array_of_trace(const std::vector<FlightTracePoint>& trace) {
  return array_of(trace, [](const FlightTracePoint& at) {
    const auto& [position, heading] = at.state.pose;
    return std::array{at.time,           position.x,    position.y,         heading,
                      at.state.airspeed, at.state.bank, at.camera ? 1. : 0.};
  });
}

/// The trace, each run's scores as JSON, and any map that was built.
template <typename Record>
py::object converted(const Shared<cli::Results<Record>>& results) {
  const Record& shown = results->shown;
  std::optional<Input> built_map;
  if constexpr (std::is_same_v<Record, Run>) {
    if (shown.built_map) built_map = Input::of(*shown.built_map);
  }
  const Json runs = results->batch.empty()
                        ? Json::list({run_json(shown)})
                        : cli::list_json(results->batch, [](const Record& run) { return run_json(run); });
  return py::make_tuple(array_of_trace(shown.trace), runs.text(), built_map);
}

/// Each sortie's track and photos.
py::object converted(const Shared<cli::SurveyResult>& result) {
  py::list sorties;
  for (const Sortie& sortie : result->survey.sorties) {
    const Array track = array_of(sortie.track, [&](const FlightPoint& at) {
      const auto [latitude, longitude] = result->frame.world_from_local(at.position);
      return std::array{at.time, longitude, latitude, at.altitude, at.camera ? 1. : 0.};
    });
    const Array photos = array_of(sortie.photos, [&](const Photo& photo) {
      const auto [latitude, longitude] = result->frame.world_from_local(photo.pose.position);
      return std::array{longitude, latitude, photo.height, photo.pose.heading};
    });
    sorties.append(py::make_tuple(track, photos));
  }
  return sorties;
}

/// The map, the trajectory, the certainty of each pose, and a function that draws them.
py::object converted(const Shared<cli::Track>& track) {
  const Array locations = array_of(track->locations, [](const Location& at) {
    return std::array{at.certainty == Certainty::kFound ? 1. : 0., at.fit, at.spread, 1. * at.places};
  });
  const py::cpp_function picture(
      [track] { return py::bytes(without_gil([&] { return track_picture_png(track->report("")); })); });
  return py::make_tuple(Input::of(track->map), array_of_trace(track->trajectory), locations, picture);
}

template <typename Answer>
py::object converted(const SharedAnswers<Answer>& answers) {
  return py::cast(AnyAnswers{answers});
}
py::object converted(const std::shared_ptr<Planner>& planner) { return py::cast(AnyPlanner{planner}); }
py::object converted(const std::shared_ptr<Planner3d>& planner) { return py::cast(AnyPlanner{planner}); }

/// Null unless `result` is of one of these types.
template <typename First, typename... Others>
py::object python_of(const std::any& result) {
  if (const auto* value = std::any_cast<First>(&result)) return converted(*value);
  if constexpr (sizeof...(Others) > 0) return python_of<Others...>(result);
  return {};
}

/// Does a command's work so that Ctrl-C can end it, and gives the messages.
py::list work_for(cli::Caller& caller, const std::function<void()>& work) {
  Interrupts interrupts;
  caller.on_progress = [&] { interrupts.check(); };
  without_gil([&] {
    const RunningJob job;
    work();
  });
  py::list messages;
  for (const std::string& message : caller.messages) messages.append(text_of(message));
  return messages;
}

/// Writes the files of a run that is done.
struct Saver {
  std::function<void(const cli::CommonOptions&)> save;

  py::list operator()(const std::string& output, bool no_report) const {
    cli::Caller caller;
    return work_for(caller, [&] { save({.output = output, .no_report = no_report}); });
  }
};

/// Runs a command. Gives its summary, its messages, its results, and any Saver.
py::tuple run(const py::tuple& words, const py::dict& inputs, bool wants_planner,
              const py::object& check_summary) {
  std::vector<py::bytes> encoded;
  std::vector<const char*> argv{"wayfield"};
  for (const py::handle word : words) {
    char* bytes = nullptr;
    encoded.push_back(py::reinterpret_steal<py::bytes>(PyUnicode_EncodeFSDefault(word.ptr())));
    if (!encoded.back() || PyBytes_AsStringAndSize(encoded.back().ptr(), &bytes, nullptr) != 0)
      throw py::error_already_set();
    argv.push_back(bytes);
  }
  argv.push_back("--json");
  cli::Caller caller;
  for (const auto& [name, held] : inputs)
    caller.inputs.emplace(name.cast<std::string>(), held.attr("_input").cast<const Input&>().value);
  caller.wants_planner = wants_planner;
  if (!check_summary.is_none()) {
    caller.check_summary = [&](const std::string& text) {
      const py::gil_scoped_acquire gil;
      check_summary(text);
    };
  }
  const py::list messages =
      work_for(caller, [&] { cli::run_command_line(static_cast<int>(argv.size()), argv.data()); });

  py::list results;
  for (const std::any& result : caller.results) {
    const py::object value =
        python_of<SharedAnswers<cli::RouteAnswer>, SharedAnswers<cli::FlightAnswer>, std::shared_ptr<Planner>,
                  std::shared_ptr<Planner3d>, Shared<cli::Results<Run>>, Shared<cli::Results<Flight>>,
                  Shared<cli::Track>, Shared<cli::SurveyResult>>(result);
    WAYFIELD_ASSERT(value);
    results.append(value);
  }
  return py::make_tuple(caller.summary, messages, results,
                        caller.save ? py::cast(Saver{std::move(caller.save)}) : py::none());
}

}  // namespace

void bind_jobs(py::module_& module) {
  py::class_<Saver>(module, "Saver").def("__call__", &Saver::operator());
  module.def("run", run);
}

}  // namespace wayfield::python
