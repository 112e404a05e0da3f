#include "wayfield/survey/line_order.hpp"

#include <utility>

namespace wayfield {
namespace {

constexpr double kLeastGain = 1e-3;  // s

std::vector<int> nearest_first(LinkTimes& times) {
  std::vector<int> ends{times.start()};
  std::vector<bool> flown(times.lines() + 1);
  flown.back() = true;
  for (int count = 0; count < times.lines(); ++count) {
    const int here = ends.back();
    int next = -1;
    double least = kInfinity;
    const auto offer = [&](int end) {
      if (flown[end / 2] || times.lower_bound(here, end) >= least || times(here, end) >= least) return;
      least = times(here, end);
      next = end;
    };
    for (const LinkTimes::Neighbour& neighbour : times.neighbours(here)) offer(neighbour.end);
    if (next < 0) {
      for (int end = 0; end < times.start(); ++end) offer(end);
    }
    flown[next / 2] = true;
    ends.insert(ends.end(), {next, next ^ 1});
  }
  ends.push_back(times.finish());
  return ends;
}

/// Each line in turn from `first`, which is an end of the first line or of the last.
std::vector<int> sweep_from(int first, LinkTimes& times) {
  std::vector<int> ends{times.start(), first, first ^ 1};
  for (int count = 1; count < times.lines(); ++count) {
    const int end = 2 * (first < 2 ? count : times.lines() - 1 - count);
    const int entry = times(ends.back(), end) <= times(ends.back(), end + 1) ? end : end + 1;
    ends.insert(ends.end(), {entry, entry ^ 1});
  }
  ends.push_back(times.finish());
  return ends;
}

}  // namespace

LineOrder::LineOrder(LinkTimes& times, std::uint64_t seed) : times_(times), random_(seed) {
  tour_.ends = nearest_first(times);
  const std::size_t count = tour_.ends.size();
  tour_.slots.resize(count);
  tour_.forward.resize(count);
  tour_.backward.resize(count);
  is_awake_.resize(count);
  retime();
  before_ = tour_;
}

void LineOrder::retime() {
  for (int slot = 1; slot < std::ssize(tour_.ends); ++slot) {
    const int from = tour_.ends[slot - 1];
    const int to = tour_.ends[slot];
    const bool is_link = slot % 2 == 1;
    tour_.slots[to] = slot;
    tour_.forward[slot] = tour_.forward[slot - 1] + (is_link ? times_(from, to) : times_.line_time(from));
    tour_.backward[slot] = tour_.backward[slot - 1] + (is_link ? times_(to, from) : times_.line_time(to));
    wake(to);
  }
  tour_.time = tour_.forward.back();
}

std::vector<int> LineOrder::entries() const {
  std::vector<int> entries;
  for (std::size_t slot = 1; slot + 1 < tour_.ends.size(); slot += 2) entries.push_back(tour_.ends[slot]);
  return entries;
}

double LineOrder::time_between(int from, int to) const {
  return from <= to ? tour_.forward[to] - tour_.forward[from] : tour_.backward[from] - tour_.backward[to];
}

std::optional<LineOrder::Stretches> LineOrder::stretches_after(const Exchange& exchange) const {
  const int size = exchange.size;
  const int last = static_cast<int>(tour_.ends.size()) - 1;
  Stretches stretches;
  for (int count = 0, from = 0;; ++count) {
    // A stretch runs away from the link that it was cut from, as far as the next cut.
    const bool onward = count == 0 || from % 2 == 1;
    int nearest = -1;
    for (int i = 0; i < size; ++i) {
      const int slot = exchange.slots[i];
      if (onward ? slot % 2 == 1 || slot < from : slot % 2 == 0 || slot > from) continue;
      if (nearest < 0 || (slot < exchange.slots[nearest]) == onward) nearest = i;
    }
    stretches[count] = {from, nearest < 0 ? last : exchange.slots[nearest]};
    if (nearest < 0) return count == size / 2 ? std::optional(stretches) : std::nullopt;
    from = exchange.slots[(nearest + (nearest % 2 == 1 ? 1 : size - 1)) % size];
  }
}

double LineOrder::time_of(const Stretches& stretches, int links) {
  double time = time_between(0, stretches[0].second);
  for (int i = 1; i <= links; ++i) {
    time += times_(tour_.ends[stretches[i - 1].second], tour_.ends[stretches[i].first]) +
            time_between(stretches[i].first, stretches[i].second);
  }
  return time;
}

void LineOrder::apply(const Stretches& stretches, int links) {
  std::swap(before_, tour_);
  int slot = 0;
  for (int i = 0; i <= links; ++i) {
    const auto [from, to] = stretches[i];
    double forward = 0;
    double backward = 0;
    if (i > 0) {
      const int exit = tour_.ends[slot - 1];
      const int entry = before_.ends[from];
      forward = tour_.forward[slot - 1] + times_(exit, entry);
      backward = tour_.backward[slot - 1] + times_(entry, exit);
      wake(exit);
      wake(entry);
    }
    const int step = from <= to ? 1 : -1;
    const std::vector<double>& along = step > 0 ? before_.forward : before_.backward;
    const std::vector<double>& against = step > 0 ? before_.backward : before_.forward;
    for (int old = from; old != to + step; old += step, ++slot) {
      tour_.ends[slot] = before_.ends[old];
      tour_.slots[before_.ends[old]] = slot;
      tour_.forward[slot] = forward + step * (along[old] - along[from]);
      tour_.backward[slot] = backward + step * (against[old] - against[from]);
    }
  }
  tour_.time = tour_.forward.back();
}

bool LineOrder::extend(Exchange& exchange, double gain) {
  constexpr std::array kBreadths{10, 5, 3};
  const int size = exchange.size;
  const int first = tour_.ends[exchange.slots[0]];
  int breadth = kBreadths[size / 2 - 1];
  for (const auto& [end, time] : times_.neighbours(tour_.ends[exchange.slots[size - 1]])) {
    if (gain - time < kLeastGain) break;
    const int slot = tour_.slots[end];
    if (std::count(exchange.slots.begin(), exchange.slots.begin() + size, slot) > 0) continue;
    if (breadth-- == 0) break;
    exchange.slots[size] = slot;
    exchange.slots[size + 1] = slot ^ 1;
    exchange.size = size + 2;
    const double open_gain = gain - time + time_between(slot & ~1, slot | 1);
    if (times_.lower_bound(tour_.ends[slot ^ 1], first) < open_gain) {
      const std::optional<Stretches> stretches = stretches_after(exchange);
      if (stretches && time_of(*stretches, size / 2 + 1) < tour_.time - kLeastGain) {
        apply(*stretches, size / 2 + 1);
        return true;
      }
    }
    if (size + 2 < 2 * kMostLinks && extend(exchange, open_gain)) return true;
  }
  return false;
}

void LineOrder::wake(int end) {
  if (std::exchange(is_awake_[end], 1) == 0) awake_.push_back(end);
}

void LineOrder::descend() {
  while (!awake_.empty()) {
    const int end = awake_.back();
    awake_.pop_back();
    is_awake_[end] = 0;
    const int slot = tour_.slots[end];
    Exchange exchange{{slot ^ 1, slot}, 2};
    extend(exchange, time_between(slot & ~1, slot | 1));
  }
}

/// Cuts three links that lie near each other on the ground, and joins the stretches in another way.
void LineOrder::shake() {
  const auto draw = [&](std::size_t count) {
    return static_cast<int>(random_.uniform() * static_cast<double>(count));
  };
  std::array<int, 3> cuts{};
  int end = draw(tour_.ends.size());
  for (int& cut : cuts) {
    cut = tour_.slots[end] & ~1;
    const auto& near = times_.neighbours(end ^ draw(2));
    end = near.empty() ? draw(tour_.ends.size()) : near[draw(near.size())].end;
  }
  std::ranges::sort(cuts);
  const int last = static_cast<int>(tour_.ends.size()) - 1;
  if (cuts[0] == cuts[2]) return;
  if (cuts[0] == cuts[1] || cuts[1] == cuts[2]) {
    apply({{{0, cuts[0]}, {cuts[2], cuts[0] + 1}, {cuts[2] + 1, last}}}, 2);
    return;
  }
  Stretches stretches{{{0, cuts[0]}, {cuts[1] + 1, cuts[2]}, {cuts[0] + 1, cuts[1]}, {cuts[2] + 1, last}}};
  for (const int i : {1, 2}) {
    if (draw(2) == 0) std::swap(stretches[i].first, stretches[i].second);
  }
  apply(stretches, 3);
}

void LineOrder::try_sweeps() {
  constexpr double kWithinReach = 1.1;
  descend();
  Tour best = tour_;
  for (const int first : {0, 1, times_.start() - 2, times_.start() - 1}) {
    tour_.ends = sweep_from(first, times_);
    retime();
    if (tour_.time > kWithinReach * best.time) continue;
    descend();
    if (tour_.time < best.time) best = tour_;
  }
  tour_ = best;
}

void LineOrder::improve(int shakes) {
  descend();
  Tour best = tour_;
  for (int i = 0; i < shakes; ++i) {
    shake();
    descend();
    if (tour_.time < best.time + kLeastGain) {
      best = tour_;
    } else {
      tour_ = best;
    }
  }
}

}  // namespace wayfield
