#include "wayfield/estimation/pose_search.hpp"

#include "wayfield/core/motion.hpp"
#include "wayfield/core/threads.hpp"
#include "wayfield/estimation/search_kernel.hpp"

namespace wayfield {
namespace {

constexpr int kTopValue = SearchGround::kTopValue;
constexpr int kSide = SearchGround::kBlockSide;
constexpr int kBlocksPerPatch = PatchSums::kColumns / kSide;
static_assert(PatchSums::kRows == kSide);
constexpr std::size_t kMostPoints = 255 / kTopValue;
constexpr double kShareOfBest = 0.75;
constexpr double kLeastShare = 0.25;
constexpr std::size_t kMostCandidates = 8192;
constexpr int kTurnsAtOnce = 16;

}  // namespace

PoseSearch::PoseSearch(const SearchGround& ground, const SurfacePoints& points, double heading,
                       double half_turn)
    : ground_(&ground) {
  std::vector<Vec2> near = points.sample(points.size());
  std::erase_if(near, [&](Vec2 point) { return squared_norm(point) > squared(ground.range()); });
  if (near.empty()) return;
  const double cell_size = ground.grid().frame().resolution();
  points_.resize(std::min(near.size(), kMostPoints));
  for (std::size_t i = 0; i < points_.size(); ++i)
    points_[i] = near[i * near.size() / points_.size()] / cell_size;

  // A step moves all but the furthest points by a cell at most.
  std::ranges::nth_element(near, near.begin() + 3 * std::ssize(near) / 4, {},
                           [](Vec2 point) { return squared_norm(point); });
  const double usual_range = std::max(norm(near[3 * near.size() / 4]), 3.0);
  turns_ = 1 + static_cast<int>(2 * half_turn * usual_range / cell_size);
  heading_step_ = 2 * half_turn / turns_;
  first_heading_ = heading - half_turn + heading_step_ / 2;
  least_score_ = 1 + static_cast<int>(kLeastShare * kTopValue * static_cast<double>(points_.size()));
}

bool PoseSearch::advance(double poses) {
  const Cell size = ground_->blocks().high - ground_->blocks().low;
  const double per_turn = squared(kSide) * size.x * size.y;
  while (turns_done_ < turns_ && poses > 0) {
    const int count = static_cast<int>(
        std::clamp(poses / per_turn, 1.0, 1.0 * std::min(kTurnsAtOnce, turns_ - turns_done_)));
    std::vector<std::vector<Candidate>> found(count);
    const auto work = [&](int i) { found[i] = try_turn(turns_done_ + i); };
    if (per_turn > 1e4) {
      parallel_for(count, work);
    } else {
      for (int i = 0; i < count; ++i) work(i);
    }
    for (const auto& some : found) candidates_.insert(candidates_.end(), some.begin(), some.end());
    keep_best(candidates_, least_score_);
    turns_done_ += count;
    poses -= count * per_turn;
  }
  return turns_done_ == turns_;
}

/// Raises `least` so that only the best are left, and not too many.
void PoseSearch::keep_best(std::vector<Candidate>& candidates, int& least) {
  if (candidates.empty()) return;
  const int best = std::ranges::max(candidates, {}, &Candidate::score).score;
  least = std::max(least, static_cast<int>(kShareOfBest * best));
  std::erase_if(candidates, [&](const Candidate& candidate) { return candidate.score < least; });
  if (candidates.size() <= kMostCandidates) return;
  std::ranges::stable_sort(candidates, std::greater(), &Candidate::score);
  candidates.resize(kMostCandidates / 2);
  least = candidates.back().score + 1;
}

std::vector<PoseSearch::Candidate> PoseSearch::try_turn(int turn) const {
  std::vector<std::ptrdiff_t> to_cells(points_.size());
  std::vector<std::ptrdiff_t> to_ceilings(points_.size());
  const Vec2 along = direction(heading_of(turn));
  for (std::size_t i = 0; i < points_.size(); ++i) {
    const Cell step = cell_at(rotated(points_[i], along) + Vec2{0.5, 0.5});
    to_cells[i] = static_cast<std::ptrdiff_t>(step.y) * ground_->grid().width() + step.x;
    to_ceilings[i] = ground_->to_ceiling(step);
  }

  const CellRange& blocks = ground_->blocks();
  std::vector<std::uint8_t> bounds(blocks.high.x - blocks.low.x + NearnessGrid::kSlack, 255);
  std::vector<Candidate> found;
  int least = least_score_;
  for (int y = blocks.low.y; y < blocks.high.y; ++y) {
    const std::span<const std::uint16_t> possible = ground_->possible_in(y);
    int first = 0;
    auto end = static_cast<int>(possible.size());
    while (first < end && possible[first] == 0) ++first;
    while (first < end && possible[end - 1] == 0) --end;
    if (ground_->has_ceilings() && sum_shifted(ground_->ceiling_of({blocks.low.x + first, y}), end - first,
                                               to_ceilings, &bounds[first]) < least) {
      continue;
    }
    for (int x = first; x < end; ++x) {
      if (bounds[x] < least || possible[x] == 0) continue;
      try_patch({blocks.low.x + x, y}, turn, to_cells, least, found);
      x += kBlocksPerPatch - 1;
    }
    if (found.size() > kMostCandidates) keep_best(found, least);
  }
  return found;
}

void PoseSearch::try_patch(Cell block, int turn, std::span<const std::ptrdiff_t> offsets, int& least,
                           std::vector<Candidate>& found) const {
  const NearnessGrid& grid = ground_->grid();
  const Cell corner{block.x * kSide, block.y * kSide};
  PatchSums patch;
  if (sum_patch(grid.row(corner.y) + corner.x, grid.width(), offsets, patch) < least) return;
  const auto possible = ground_->possible_in(block.y).subspan(block.x - ground_->blocks().low.x);
  for (int y = 0; y < kSide; ++y) {
    const auto score = [&](int x) {
      const bool inside =
          x >= 0 && x / kSide < std::min<std::ptrdiff_t>(kBlocksPerPatch, std::ssize(possible));
      return inside && (possible[x / kSide] >> (y * kSide + x % kSide) & 1) != 0 ? patch.sums[y][x] : 0;
    };
    for (int x = 0; x < PatchSums::kColumns; ++x) {
      if (patch.sums[y][x] < least || score(x) <= score(x - 1) || score(x) < score(x + 1)) continue;
      found.push_back({score(x), turn, corner + Cell{x, y}});
      least = std::max(least, static_cast<int>(kShareOfBest * score(x)));
    }
  }
}

std::vector<Pose2> PoseSearch::peaks(std::size_t most) const {
  const double apart = 2.5 * ground_->grid().frame().resolution();
  std::vector<Candidate> ranked = candidates_;
  std::ranges::stable_sort(ranked, std::greater(), &Candidate::score);
  std::vector<Pose2> poses;
  for (const Candidate& candidate : ranked) {
    if (poses.size() == most) break;
    const Pose2 pose{ground_->grid().frame().map_from_grid(centre_of(candidate.place)),
                     wrapped(heading_of(candidate.turn))};
    const bool known = std::ranges::any_of(
        poses, [&](const Pose2& better) { return is_near(better, pose, apart, 4.5 * heading_step_); });
    if (!known) poses.push_back(pose);
  }
  return poses;
}

}  // namespace wayfield
