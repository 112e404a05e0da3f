#include "wayfield/survey/survey.hpp"

#include <fmt/core.h>

#include <fstream>

#include "bench/measure/markdown.hpp"
#include "bench/measure/memory.hpp"
#include "bench/measure/samples.hpp"
#include "bench/measure/timing.hpp"
#include "bench/sections/sections.hpp"
#include "bench/workloads/workload.hpp"
#include "wayfield/core/random.hpp"
#include "wayfield/core/wind.hpp"
#include "wayfield/io/csv_table.hpp"
#include "wayfield/io/gis/site_file.hpp"
#include "wayfield/survey/shapes.hpp"

namespace wayfield::bench {
namespace {

struct Field {
  std::string name;
  Area area;
  double peer_length = NAN;  ///< m
  double peer_time = NAN;    ///< s
};

/// A rough outline with bays, `size` metres across.
Area generated_field(std::uint64_t seed, double size) {
  Random random(seed);
  Polygon outline;
  for (int i = 0; i < 14; ++i)
    outline.push_back(size / 2 * (0.55 + 0.45 * random.uniform()) * direction(kPi * i / 7));
  return {{outline}};
}

std::vector<Field> load_fields() {
  std::vector<Field> fields;
  const auto data = real_data_folder();
  if (!data) {
    print_paragraph("WAYFIELD_DATA is not set, so generated fields stand in for the real ones.");
    for (int seed = 1; seed <= 5; ++seed)
      fields.push_back({fmt::format("generated {}", seed), generated_field(seed, 400.0 * seed)});
    return fields;
  }
  const std::filesystem::path folder = *data / "fields" / "bench";
  std::ifstream names(folder / "peers.csv");
  std::string row;
  std::getline(names, row);
  read_csv_numbers(
      folder / "peers.csv", {{"fields2cover_length_m"}, {"fields2cover_cpu_s"}}, {1, 1000},
      [&](const CsvRow& peer) {
        std::getline(names, row);
        const std::string name = row.substr(0, row.find(','));
        fields.push_back({name, load_site(folder / (name + ".geojson")).area, *peer[0], *peer[1]});
      });
  return fields;
}

SurveyJob job_over(const Area& area) {
  return {.area = area, .aircraft = aircraft_with(20, 40), .altitude = 100, .spacing = 30, .lead_in = 0};
}

double total(const Survey& survey, double Sortie::*measure) {
  double sum = 0;
  for (const Sortie& sortie : survey.sorties) sum += sortie.*measure;
  return sum;
}

/// The mean over winds from eight sides.
double share_saved_in_wind(SurveyJob job) {
  Samples saved;
  for (int side = 0; side < 8; ++side) {
    job.wind = wind_from(side * kPi / 4, 0.4 * job.aircraft.airspeed);
    job.pattern = Pattern::kQuickest;
    const double quickest = total(plan_survey(job), &Sortie::duration);
    job.pattern = Pattern::kLeastWidth;
    saved.add(1 - quickest / total(plan_survey(job), &Sortie::duration));
  }
  return saved.mean();
}

void compare_lengths(const std::vector<Field>& fields) {
  print_paragraph(
      "30 m strips, a 40 m radius at 20 m/s, still air, no lead-in and no home. The time is the median of "
      "five "
      "calls of plan_survey. Fields2Cover's figures are the recorded ones that come with the fields. The "
      "last "
      "column is the flight time saved against adjacent lines at the least-width angle, in a wind of 8 m/s, "
      "as a "
      "mean over eight directions.");
  Table table({"Field"},
              {"ha", "Parts", "Length m", "Length / Fields2Cover", "ms", "Speed", "MB", "Saved in wind %"});
  Samples ratios;
  Samples savings;
  for (const Field& field : fields) {
    const SurveyJob job = job_over(field.area);
    Survey survey;
    const double bytes = peak_bytes_of([&] { survey = plan_survey(job); });
    Samples times;
    for (int i = 0; i < 5; ++i) {
      const CpuStopwatch watch;
      survey = plan_survey(job);
      times.add(watch.elapsed_seconds());
    }
    const double length = total(survey, &Sortie::length);
    const double saved = 100 * share_saved_in_wind(job);
    if (field.peer_length > 0) ratios.add(length / field.peer_length);
    savings.add(saved);
    table.add({field.name, figure(size_of(field.area) / 1e4), std::to_string(survey.parts),
               fmt::format("{:.0f}", length), figure(length / field.peer_length),
               figure(1000 * times.median()), figure(field.peer_time / times.median()), figure(bytes / 1e6),
               figure(saved)});
  }
  table.add({"Mean", "", "", "", figure(ratios.mean()), "", "", "", figure(savings.mean())});
  table.print();
}

void compare_turn_styles(const std::vector<Field>& fields) {
  print_paragraph(
      "Augmented against classic Dubins turns on the same fields, with adjacent lines, as mean ratios.");
  Samples lengths;
  Samples reversals;
  for (const Field& field : fields) {
    const auto measured = [&](TurnStyle turns) {
      const FlightRules rules{.aircraft = aircraft_with(20, 40), .turns = turns, .lead_in = 0};
      const FlightPath path =
          plan_coverage(field.area, rules, {.swath = {30}, .pattern = Pattern::kLeastWidth}).path;
      double count = 0;
      for (std::size_t i = 1; i < path.size(); ++i)
        count += path[i - 1].turn_rate * path[i].turn_rate < 0 ? 1 : 0;
      return std::pair{length_of(path), count};
    };
    const auto [classic_length, classic_count] = measured(TurnStyle::kShortest);
    const auto [length, count] = measured(TurnStyle::kAugmented);
    lengths.add(length / classic_length);
    reversals.add(count / classic_count);
  }
  Table table({}, {"Length", "Reversals of bank"});
  table.add({fmt::format("{:.3f}", lengths.mean()), figure(reversals.mean())});
  table.print();
}

void measure_growth() {
  print_paragraph("One generated field 3 km across, with ever closer lines.");
  Table table({"Air"}, {"Lines", "km", "ms", "MB"});
  for (const double wind : {0, 8}) {
    for (const double spacing : {120.0, 12.0, 1.2}) {
      SurveyJob job = job_over(generated_field(7, 3000));
      job.spacing = spacing;
      job.wind = wind_from(1, wind);
      Survey survey;
      const CpuStopwatch watch;
      const double bytes = peak_bytes_of([&] { survey = plan_survey(job); });
      const double time = watch.elapsed_seconds();
      std::size_t lines = 0;
      for (const Sortie& sortie : survey.sorties) lines += sortie.lines.size();
      table.add({wind > 0 ? "8 m/s" : "Still", std::to_string(lines),
                 figure(total(survey, &Sortie::length) / 1000), figure(1000 * time), figure(bytes / 1e6)});
    }
  }
  table.print();
}

/// Lines 30 m apart over a rectangle with masts 16 m across, for the default fixed wing in a wind of 6 m/s.
SurveyJob job_among_masts(std::uint64_t seed, Vec2 size, int masts) {
  Random random(seed);
  SurveyJob job{.area = {{{{0, 0}, {size.x, 0}, size, {0, size.y}}}},
                .wind = wind_from(2 * kPi * random.uniform(), 6),
                .altitude = 100,
                .spacing = 30};
  for (int i = 0; i < masts; ++i) {
    const Vec2 place{size.x * random.uniform(), size.y * random.uniform()};
    job.no_fly.push_back(strip_along({place - Vec2{8, 0}, place + Vec2{8, 0}}, 16));
  }
  return job;
}

void measure_zones() {
  print_paragraph(
      "Masts at random, 30 m strips and a wind of 6 m/s, as means over the fields. Ground within reach is "
      "no more than half a strip into the buffer.");
  Table table({"Masts", "ha", "Fields"}, {"Covered %", "Within reach %", "Flight min", "ms"});
  for (const auto& [masts, scale, fields] : {std::tuple{4, 1.0, 5}, {20, 1.0, 5}, {200, 10.0, 1}}) {
    const Vec2 size = scale * Vec2{1000, 800};
    Samples covered;
    Samples reachable;
    Samples durations;
    Samples times;
    for (int seed = 1; seed <= fields; ++seed) {
      const SurveyJob job = job_among_masts(seed, size, masts);
      const CpuStopwatch watch;
      const Survey survey = plan_survey(job);
      times.add(watch.elapsed_seconds());
      covered.add(survey.coverage);
      reachable.add(size_of(without(job.area, grown(job.no_fly, survey.buffer - survey.spacing / 2))) /
                    size_of(without(job.area, job.no_fly)));
      durations.add(total(survey, &Sortie::duration));
    }
    table.add({std::to_string(masts), figure(size.x * size.y / 1e4), std::to_string(fields),
               fmt::format("{:.1f}", 100 * covered.mean()), fmt::format("{:.1f}", 100 * reachable.mean()),
               figure(durations.mean() / 60), figure(1000 * times.mean())});
  }
  table.print();
}

}  // namespace

void compare_surveys() {
  print_heading("Surveys");
  const std::vector<Field> fields = load_fields();
  compare_lengths(fields);
  compare_turn_styles(fields);
  measure_growth();
  measure_zones();
}

}  // namespace wayfield::bench
