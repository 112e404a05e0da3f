#include "wayfield/io/recording/bag_choices.hpp"

#include <fmt/format.h>

#include "wayfield/core/error.hpp"
#include "wayfield/io/text.hpp"

namespace wayfield {
namespace {

std::string label_of(const ScanTopic& topic) {
  return fmt::format("{} ({})", topic.name,
                     topic.kind == MessageKind::kLaserScan ? "LaserScan" : "PointCloud2");
}

std::string label_of(const OdometrySource& source) { return source.description(); }

template <typename Item>
std::string list_of(const std::vector<Item*>& items) {
  std::vector<std::string> labels;
  labels.reserve(items.size());
  for (const Item* item : items) labels.push_back(label_of(*item));
  std::ranges::sort(labels);
  return fmt::format("{}", fmt::join(labels, ", "));
}

template <typename Items>
auto pointers_to(Items& items) {
  std::vector<decltype(items.data())> pointers;
  pointers.reserve(items.size());
  for (auto& item : items) pointers.push_back(&item);
  return pointers;
}

/// Keeps those that pass the test, unless none does.
template <typename Item, typename Test>
void prefer(std::vector<Item*>& items, const Test& test) {
  if (std::ranges::any_of(items, test)) std::erase_if(items, [&](Item* item) { return !test(item); });
}

}  // namespace

const ScanTopic& choose_scans(const BagSurvey& survey, const RecordingOptions& options,
                              std::vector<std::string>& warnings) {
  const std::vector<const ScanTopic*> all = pointers_to(survey.scans);
  if (!options.scan_topic.empty()) {
    const auto named =
        std::ranges::find(survey.scans, with_leading_slash(options.scan_topic), &ScanTopic::name);
    if (named != survey.scans.end()) return *named;
    throw InputError(fmt::format("--scan-topic is {}, but must be one of the bag's topics of scans: {}",
                                 in_quotes(options.scan_topic), list_of(all)));
  }
  std::vector<const ScanTopic*> best = all;
  // What lies in the map or in odometry's frame is some program's output, and not what a lidar saw.
  prefer(best, [](const ScanTopic* topic) {
    return !is_map_frame(topic->frame) && !is_odometry_frame(topic->frame);
  });
  prefer(best, [](const ScanTopic* topic) { return topic->kind == MessageKind::kLaserScan; });
  if (best.size() > 1) {
    throw InputError(fmt::format("the bag has several topics of scans, so choose one with --scan-topic: {}",
                                 list_of(all)));
  }
  if (all.size() > 1) {
    warnings.push_back(
        fmt::format("The scans are from {}. --scan-topic chooses among {}.", best[0]->name, list_of(all)));
  }
  return *best[0];
}

OdometrySource* choose_odometry(BagSurvey& survey, const ScanTopic& scans, const RecordingOptions& options,
                                std::vector<std::string>& warnings) {
  if (options.ignore_odometry) return nullptr;
  const std::vector<OdometrySource*> all = pointers_to(survey.odometry);
  std::vector<OdometrySource*> best = all;
  if (const std::string& asked = options.odometry_topic; !asked.empty()) {
    // One tf topic can hold several, which their frames tell apart.
    const auto is_asked = [&](const std::string& name) {
      return with_leading_slash(name) == with_leading_slash(asked);
    };
    std::erase_if(best, [&](const OdometrySource* source) {
      return !is_asked(source->topic) &&
             !(source->from_tf && (is_asked(source->parent) || is_asked(source->child)));
    });
    if (best.empty()) {
      throw InputError(fmt::format("--odom-topic is {}, but the bag has {}", in_quotes(asked),
                                   all.empty() ? "no odometry" : "odometry only on " + list_of(all)));
    }
  } else {
    prefer(best, [](const OdometrySource* source) { return !is_map_frame(source->parent); });
  }
  std::erase_if(best, [](const OdometrySource* source) { return !source->track.moves(); });
  if (best.empty()) {
    warnings.emplace_back(all.empty() ? "The bag has no odometry."
                                      : "The bag's odometry never moves, and is not used.");
    return nullptr;
  }

  prefer(best, [&](const OdometrySource* source) {
    return survey.frames.chain(source->child, scans.frame).has_value();
  });
  // A topic and tf nearly always carry the same poses, and the topic is the original.
  prefer(best, [](const OdometrySource* source) { return !source->from_tf; });
  prefer(best,
         [](const OdometrySource* source) { return !source->from_tf || is_odometry_frame(source->parent); });
  if (best.size() > 1) {
    throw InputError(
        fmt::format("the bag has several sources of odometry, so choose one with --odom-topic, or none with "
                    "--no-odom: {}",
                    list_of(all)));
  }
  const bool had_rival = std::ranges::any_of(
      all, [&](const OdometrySource* source) { return source != best[0] && !source->from_tf; });
  if (had_rival && options.odometry_topic.empty()) {
    warnings.push_back(fmt::format("The odometry is from {}. --odom-topic chooses among {}.",
                                   best[0]->description(), list_of(all)));
  }
  return best[0];
}

}  // namespace wayfield
