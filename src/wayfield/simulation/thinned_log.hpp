#pragma once

#include <utility>
#include <vector>

namespace wayfield {

/// Keeps evenly spaced entries of a run of any length, and its last. `kAbsorb` gives an entry the peaks of
/// the one before it, when that is dropped.
template <typename Entry, void (*kAbsorb)(Entry& kept, const Entry& dropped)>
class ThinnedLog {
 public:
  explicit ThinnedLog(std::size_t most) : most_(most) {}

  void add(Entry entry) {
    append({std::move(entry), cycles_++});
    if (entries_.size() <= most_) return;
    stride_ *= 2;
    for (Numbered& each : std::exchange(entries_, {})) append(std::move(each));
  }

  std::vector<Entry> take() {
    std::vector<Entry> all;
    for (Numbered& each : std::exchange(entries_, {})) all.push_back(std::move(each.entry));
    return all;
  }

 private:
  struct Numbered {
    Entry entry;
    std::size_t cycle;
  };

  /// At the end, in place of the last one if that is off the stride.
  void append(Numbered next) {
    if (!entries_.empty() && entries_.back().cycle % stride_ != 0) {
      kAbsorb(next.entry, entries_.back().entry);
      entries_.pop_back();
    }
    entries_.push_back(std::move(next));
  }

  std::size_t most_;
  std::vector<Numbered> entries_;
  std::size_t cycles_ = 0;
  std::size_t stride_ = 1;
};

}  // namespace wayfield
