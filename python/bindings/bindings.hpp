#pragma once

#include <any>

#include "bindings/arrays.hpp"
#include "wayfield/core/scan.hpp"

namespace wayfield::python {

/// A map, a scenario, scans or queries, which never change, and so may be shared among threads.
struct Input {
  template <typename T>
  static Input of(T value) {
    return {std::make_shared<const T>(std::move(value))};
  }

  template <typename T>
  [[nodiscard]] bool is() const {
    return value.type() == typeid(std::shared_ptr<const T>);
  }

  template <typename T>
  [[nodiscard]] std::shared_ptr<const T> as() const {
    if (!is<T>()) throw py::type_error("the input is of another kind");
    return std::any_cast<std::shared_ptr<const T>>(value);
  }

  std::any value;  ///< As cli::Caller takes it.
};

/// Refuses a scan that would be misread.
Scan checked_scan(double time, double first_angle, double angle_step, std::span<const float> ranges);

void set_python_error(const InputError& error);

void bind_inputs(py::module_& module);
void bind_planners(py::module_& module);
void bind_jobs(py::module_& module);

}  // namespace wayfield::python
