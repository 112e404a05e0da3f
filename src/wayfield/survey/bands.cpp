#include "wayfield/survey/bands.hpp"

#include "wayfield/survey/rings.hpp"

namespace wayfield {
namespace {

/// m that an area may reach into a band without needing it. An edge along a band's own is then no extra line.
constexpr double kHair = 2e-3;

}  // namespace

Segment line_of(const Bands& bands, const Span& span) {
  const double across = bands.edge + (span.band + 0.5) * bands.width;
  return {rotated({span.from, across}, bands.along), rotated({span.to, across}, bands.along)};
}

Area oriented(Area area) {
  for (Region& region : area) {
    if (signed_size_of(region.outline) < 0) std::ranges::reverse(region.outline);
    for (Polygon& hole : region.holes) {
      if (signed_size_of(hole) > 0) std::ranges::reverse(hole);
    }
  }
  return area;
}

void BandCutter::look_along(const Area& area, Vec2 along) {
  corners_.clear();
  ring_ends_.clear();
  const auto add = [&](const Polygon& ring) {
    for (const Vec2 corner : ring) corners_.push_back({dot(corner, along), cross(along, corner)});
    ring_ends_.push_back(corners_.size());
  };
  for_each_ring(area, add);
  const Box bounds = bounds_of(corners_);
  lowest_ = bounds.low.y;
  highest_ = bounds.high.y;
}

double BandCutter::spare(double width) const {
  const double extent = highest_ - lowest_;
  return std::max(0.0, width * std::ceil(extent / width - 1e-6) - extent);
}

void BandCutter::add_chains(std::span<const Vec2> ring, double edge, double width) {
  const int last_band = static_cast<int>(last_chains_.size()) - 1;
  const double per_width = 1 / width;
  const auto band_of = [&](Vec2 point) {
    return std::clamp(static_cast<int>((point.y - edge) * per_width), 0, last_band);
  };
  Vec2 from = ring.back();
  int band = band_of(from);
  Chain chain{from.x, from.x, 0, -1};
  const auto reach = [&](double x) {
    chain.from = std::min(chain.from, x);
    chain.to = std::max(chain.to, x);
  };
  const auto close = [&] {
    chain.next = last_chains_[band];
    last_chains_[band] = static_cast<int>(chains_.size());
    chains_.push_back(chain);
  };
  for (const Vec2 to : ring) {
    if (const int goal = band_of(to); goal != band) {
      const double slope = (to.x - from.x) / (to.y - from.y);
      const int step = goal > band ? 1 : -1;
      while (band != goal) {
        const double y = edge + (step > 0 ? band + 1 : band) * width;
        const double x =
            std::clamp(from.x + slope * (y - from.y), std::min(from.x, to.x), std::max(from.x, to.x));
        reach(x);
        if (step < 0) ++chain.winding;
        close();
        band += step;
        chain = {x, x, step > 0 ? -1 : 0, -1};
      }
    }
    reach(to.x);
    from = to;
  }
  close();
}

const std::vector<Span>& BandCutter::spans(double edge, double width, double bridged) {
  chains_.clear();
  spans_.clear();
  last_chains_.assign(std::max(1, static_cast<int>(std::ceil((highest_ - edge - kHair) / width))), -1);
  std::size_t first = 0;
  for (const std::size_t end : ring_ends_) {
    add_chains(std::span(corners_).subspan(first, end - first), edge, width);
    first = end;
  }
  for (int band = 0; band < std::ssize(last_chains_); ++band) {
    in_band_.clear();
    for (int i = last_chains_[band]; i >= 0; i = chains_[i].next) in_band_.push_back(chains_[i]);
    std::ranges::sort(in_band_, {}, &Chain::from);
    // Between two chains the band is wholly inside the area or wholly outside, as its lower edge is.
    int winding = 0;
    for (const Chain& chain : in_band_) {
      if (&chain == in_band_.data() || (winding == 0 && chain.from > spans_.back().to + bridged)) {
        spans_.push_back({band, chain.from, chain.to});
      }
      spans_.back().to = std::max(spans_.back().to, chain.to);
      winding += chain.winding;
    }
  }
  std::erase_if(spans_, [](const Span& span) { return span.to - span.from < kHair; });
  return spans_;
}

}  // namespace wayfield
