#include "wayfield/io/recording/held_scans.hpp"

#include <utility>

namespace wayfield {

bool HeldScans::wants(const Channel& channel) {
  if (channel.kind == MessageKind::kLaserScan) return has_all_;
  ++others_;
  return false;
}

void HeldScans::add(const Channel& channel, std::int64_t received_ns, std::string_view bytes) {
  bytes_ += sizeof(Scan) + channel.topic.size() + bytes.size();
  if (bytes_ > kMaxBytes) return give_up();
  scans_.push_back({std::exchange(others_, 0), channel, received_ns, std::string(bytes)});
}

void HeldScans::give_up() {
  has_all_ = false;
  scans_.clear();
}

void HeldScans::replay(MessageSink& sink, const Progress& progress) const {
  double done = 0;
  for (const Scan& scan : scans_) {
    for (std::int64_t i = 0; i < scan.others_before; ++i) sink.wants({});
    if (sink.wants(scan.channel)) {
      at_message(scan.channel, scan.received_ns,
                 [&] { sink.take(scan.channel, scan.received_ns, scan.bytes); });
    }
    if (progress) progress(++done / static_cast<double>(scans_.size()));
  }
}

}  // namespace wayfield
