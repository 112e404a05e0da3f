#include "wayfield/estimation/power_fit.hpp"

#include <ceres/numeric_diff_cost_function.h>
#include <ceres/problem.h>
#include <ceres/solver.h>
#include <fmt/core.h>

#include <numbers>

#include "wayfield/core/error.hpp"
#include "wayfield/core/threads.hpp"

namespace wayfield {
namespace {

using Samples = std::vector<FlightSample>;

/// The fit finds each one's log-odds between its limits, as Ceres crawls along a hard bound.
struct Parameter {
  double Airframe::*member;
  double doubt;  ///< The standard deviation of the prior's logarithm.
  double least;
  double most;

  [[nodiscard]] double value_at(double odds) const { return least + (most - least) / (1 + std::exp(-odds)); }
  /// Never at a limit, from which the fit could not move.
  [[nodiscard]] double odds_near(double value) const {
    const double inside = std::clamp(value, 2 * least, 0.95 * most);
    return std::log((inside - least) / (most - inside));
  }
};

constexpr int kCount = 4;
constexpr std::array<Parameter, kCount> kParameters{{{&Airframe::efficiency, 0.3, 0.02, 0.95},
                                                     {&Airframe::blade_loss, 0.5, 0.1, 10},
                                                     {&Airframe::drag_area, 0.7, 1e-5, 100},
                                                     {&Airframe::electronics_power, 0.5, 1e-3, 1e5}}};

Airframe with_odds(Airframe airframe, const double* odds) {
  for (int i = 0; i < kCount; ++i) airframe.*kParameters[i].member = kParameters[i].value_at(odds[i]);
  return airframe;
}

double mean_power(const Samples& samples) {
  double sum = 0;
  for (const FlightSample& sample : samples) sum += sample.power;
  return sum / static_cast<double>(samples.size());
}

double energy_of(const Airframe& airframe, const Samples& samples) {
  double energy = 0;
  for (const FlightSample& sample : samples)
    energy += FlightSample::kDuration * modelled_power(airframe, sample);
  return energy;
}

struct Misfit {
  bool operator()(const double* odds, double* residuals) const {
    const Airframe airframe = with_odds(prior, odds);
    for (const auto& [member, doubt, least, most] : kParameters) {
      *residuals++ = std::log(airframe.*member / std::max(prior.*member, 2 * least)) / doubt;
    }
    for (const FlightSample& sample : samples)
      *residuals++ = weight * (modelled_power(airframe, sample) - sample.power);
    return true;
  }

  const Airframe& prior;
  const Samples& samples;
  double weight;
};

/// Enough to fix the mean power within 0.1%. Their steps are irrational, so no rhythm of a flight aliases.
Samples thinned(const Samples& samples) {
  constexpr double kMostSamples = 10'000;
  const double share = kMostSamples / static_cast<double>(samples.size());
  Samples kept;
  double phase = 0;
  for (const FlightSample& sample : samples) {
    if (phase < share) kept.push_back(sample);
    phase = std::fmod(phase + std::numbers::phi, 1);
  }
  return kept;
}

Airframe fitted_to(const Airframe& prior, const Samples& all, const Airframe& guess) {
  // Gusts and manoeuvres move the power by about this share, for about this many seconds at a time.
  constexpr double kNoise = 0.08;
  constexpr double kNoiseTime = 5;
  std::array<double, kCount> odds{};
  for (int i = 0; i < kCount; ++i) odds[i] = kParameters[i].odds_near(guess.*kParameters[i].member);
  const Samples samples = thinned(all);
  const double time_each =
      FlightSample::kDuration * static_cast<double>(all.size()) / static_cast<double>(samples.size());
  const double weight = std::sqrt(time_each / kNoiseTime) / (kNoise * mean_power(samples));
  ceres::Problem problem;
  problem.AddResidualBlock(new ceres::NumericDiffCostFunction<Misfit, ceres::FORWARD, ceres::DYNAMIC, kCount>(
                               new Misfit{prior, samples, weight}, ceres::TAKE_OWNERSHIP,
                               kCount + static_cast<int>(samples.size())),
                           nullptr, odds.data());
  ceres::Solver::Options options;
  options.linear_solver_type = ceres::DENSE_NORMAL_CHOLESKY;
  options.initial_trust_region_radius = 10;
  options.function_tolerance = 1e-5;
  options.logging_type = ceres::SILENT;
  ceres::Solver::Summary summary;
  ceres::Solve(options, &problem, &summary);
  return with_odds(prior, odds.data());
}

/// A `group` of -1 leaves out no flight.
Samples samples_without(int group, const std::vector<SampledFlight>& flights) {
  Samples samples;
  for (int i = 0; i < std::ssize(flights); ++i) {
    if (i % PowerFit::kMostRefits != group)
      samples.insert(samples.end(), flights[i].samples.begin(), flights[i].samples.end());
  }
  return samples;
}

void require_possible(const Airframe& prior, const SampledFlight& flight) {
  constexpr double kMostWaste = 25;
  Airframe ideal{prior.mass, prior.payload, prior.rotors, prior.rotor_diameter};
  ideal.efficiency = 1;
  ideal.blade_loss = 0;
  const double duration = FlightSample::kDuration * static_cast<double>(flight.samples.size());
  const double least = energy_of(ideal, flight.samples) / duration;
  const double hover = modelled_power(ideal, {.payload = flight.samples.front().payload});
  const double measured = mean_power(flight.samples);
  if (measured > 1.1 * least && measured < kMostWaste * std::max(least, hover)) return;
  throw InputError(fmt::format(
      "{} draws {:.4g} W, but perfect rotors would need {:.4g} W, and real ones need 1.1 to {} times that; "
      "check "
      "the mass ({:g} kg), the rotors ({} of {:g} m), the units of the log, and that it holds a flight",
      flight.name, measured, least, kMostWaste, prior.mass, prior.rotors, prior.rotor_diameter));
}

}  // namespace

double modelled_power(Airframe airframe, const FlightSample& sample) {
  airframe.payload = sample.payload;
  return power(airframe, sample.velocity, sample.acceleration);
}

PowerFit fit_power(const Airframe& prior, const std::vector<SampledFlight>& flights) {
  for (const SampledFlight& flight : flights) require_possible(prior, flight);
  const int count = static_cast<int>(flights.size());
  std::vector<Airframe> fits(count == 1 ? 1 : 1 + std::min(count, PowerFit::kMostRefits));
  fits[0] = fitted_to(prior, samples_without(-1, flights), prior);
  parallel_for(static_cast<int>(fits.size()) - 1,
               [&](int i) { fits[i + 1] = fitted_to(prior, samples_without(i, flights), fits[0]); });

  PowerFit fit{fits[0]};
  double squares = 0;
  double samples_in_all = 0;
  for (int i = 0; i < count; ++i) {
    const Samples& samples = flights[i].samples;
    FlightEnergy& energy = fit.energies.emplace_back();
    energy.fitted = energy_of(fit.airframe, samples);
    for (const FlightSample& sample : samples) {
      energy.measured += FlightSample::kDuration * sample.power;
      squares += squared(modelled_power(fit.airframe, sample) - sample.power);
      ++samples_in_all;
    }
    if (count == 1) continue;
    energy.predicted = energy_of(fits[1 + i % PowerFit::kMostRefits], samples);
    fit.prediction_error =
        fit.prediction_error.value_or(0) + std::abs(*energy.predicted / energy.measured - 1) / count;
  }
  fit.power_error = std::sqrt(squares / samples_in_all);
  return fit;
}

FlightLimits limits_flown(const std::vector<SampledFlight>& flights) {
  constexpr double kShare = 0.98;
  constexpr double kGentle = 0.5;
  const Samples samples = samples_without(-1, flights);
  const auto limit_of = [&](const auto& measure) {
    std::vector<double> values(samples.size());
    std::ranges::transform(samples, values.begin(), measure);
    const auto limit =
        values.begin() + static_cast<std::ptrdiff_t>(kShare * static_cast<double>(values.size()));
    std::ranges::nth_element(values, limit);
    return std::max(std::round(10 * *limit) / 10, kGentle);
  };
  return {.max_speed = limit_of([](const FlightSample& sample) { return norm(sample.velocity); }),
          .max_acceleration = limit_of([](const FlightSample& sample) { return norm(sample.acceleration); }),
          .max_climb_rate = limit_of([](const FlightSample& sample) { return sample.velocity.z; }),
          .max_sink_rate = limit_of([](const FlightSample& sample) { return -sample.velocity.z; })};
}

}  // namespace wayfield
