#include "wayfield/simulation/simulate.hpp"

namespace wayfield {
namespace {

class DriverSoftware final : public VehicleSoftware {
 public:
  explicit DriverSoftware(const Scenario& scenario) : driver_(scenario.vehicle, scenario.mission) {}

  Decision step(const Senses& senses) override { return driver_.step(senses); }
  [[nodiscard]] std::span<const PathPoint> route() const override { return driver_.route(); }
  [[nodiscard]] int routes_planned() const override { return driver_.routes_planned(); }
  [[nodiscard]] std::optional<Pose2> pose() const override { return driver_.pose(); }
  [[nodiscard]] Polyline chosen_arc() const override { return driver_.chosen_arc(); }
  [[nodiscard]] std::span<const Mover> movers() const override { return driver_.movers(); }
  [[nodiscard]] std::optional<OccupancyGrid> built_map() const override { return driver_.built_map(); }

 private:
  Driver driver_;
};

}  // namespace

Run simulate(const Scenario& scenario, const RunOptions& options) {
  scenario.validate();
  DriverSoftware driver(scenario);
  return simulate(scenario, driver, options);
}

}  // namespace wayfield
