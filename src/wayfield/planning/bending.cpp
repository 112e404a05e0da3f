#include "wayfield/planning/bending.hpp"

#include <algorithm>

namespace wayfield {

namespace {

constexpr double kNegligibleForce = 2e-3;
constexpr double kNegligibleOffset = 0.02;

/// Holds each node that is past a bound by more than both its neighbours are. Holding all that are past one
/// would pin whole stretches, which take many passes to free.
bool hold_worst_nodes(std::span<BendingNode> nodes) {
  const auto excess = [](const BendingNode& node) {
    return std::max(node.offset - node.high, node.low - node.offset);
  };
  bool held = false;
  double before = 0;
  double here = excess(nodes[1]);
  for (std::size_t i = 1; i + 1 < nodes.size(); ++i) {
    const double after = excess(nodes[i + 1]);
    if (here > kNegligibleOffset && here > before && here >= after) {
      nodes[i].held = nodes[i].offset > nodes[i].high ? 1 : -1;
      held = true;
    }
    before = here;
    here = after;
  }
  return held;
}

}  // namespace

void BendingSolver::solve(std::span<BendingNode> nodes, double stiffness, BendingEnds ends) {
  // Releasing nodes can cycle, and gains little after the first passes. Holding more must come to an end.
  constexpr int kReleasingPasses = 12;
  assemble(nodes, stiffness, ends);
  for (int pass = 0;; ++pass) {
    solve_free_nodes(nodes);
    const bool released = pass < kReleasingPasses && release_nodes(nodes);
    if (!hold_worst_nodes(nodes) && !released) return;
  }
}

void BendingSolver::assemble(std::span<const BendingNode> nodes, double stiffness, BendingEnds ends) {
  constexpr double kClampWeight = 30;
  const std::size_t last = nodes.size() - 1;
  // A spare row at each end lets the end nodes use the same stencil.
  rows_.assign(nodes.size() + 2, {});
  double back = 0;
  for (std::size_t i = 0; i <= last; ++i) {
    Row& before = rows_[i];
    Row& here = rows_[i + 1];
    Row& beyond = rows_[i + 2];
    const double ahead = i < last ? 1 / nodes[i].to_next : 0;
    const double turn = nodes[i].turn;
    here.diagonal += back + ahead;
    here.next -= ahead;
    here.load += turn;

    // The turn here becomes turn + back * u[i - 1] - (back + ahead) * u[i] + ahead * u[i + 1].
    const double own = -(back + ahead);
    double weight = 2 * stiffness * stiffness / ((i > 0 ? nodes[i - 1].to_next : 0) + nodes[i].to_next);
    if (i == 0) weight *= ends.start_clamped ? kClampWeight : 0;
    if (i == last) weight *= ends.goal_clamped ? kClampWeight : 0;
    before.diagonal += weight * back * back;
    before.next += weight * back * own;
    before.after += weight * back * ahead;
    before.load -= weight * back * turn;
    here.diagonal += weight * own * own;
    here.next += weight * own * ahead;
    here.load -= weight * own * turn;
    beyond.diagonal += weight * ahead * ahead;
    beyond.load -= weight * ahead * turn;
    back = ahead;
  }
}

/// By LDL^T. A held node gets a pivot of infinity, which cuts it out of the elimination.
void BendingSolver::solve_free_nodes(std::span<BendingNode> nodes) {
  const std::size_t last = nodes.size() - 1;
  factors_.resize(nodes.size());
  Row one_back;  // `diagonal` is the pivot, and the rest is divided by it.
  Row two_back;
  double pull_on_next = 0;
  double pull_on_after = 0;
  for (std::size_t i = 1; i < last; ++i) {
    const Row& row = rows_[i + 1];
    const double load = row.load - pull_on_next;
    const double next = row.next - one_back.next * one_back.after * one_back.diagonal;
    const double pivot = row.diagonal - one_back.next * one_back.next * one_back.diagonal -
                         two_back.after * two_back.after * two_back.diagonal;
    Row factor;
    if (nodes[i].held != 0) {
      factor.load = nodes[i].held < 0 ? nodes[i].low : nodes[i].high;
    } else {
      const double inverse = 1 / pivot;
      factor = {pivot, next * inverse, row.after * inverse, load * inverse};
    }
    pull_on_next = pull_on_after + next * factor.load;
    pull_on_after = row.after * factor.load;
    two_back = one_back;
    factors_[i] = one_back = factor;
  }
  double next_offset = 0;
  double after_offset = 0;
  for (std::size_t i = last - 1; i > 0; --i) {
    nodes[i].offset = factors_[i].load - factors_[i].next * next_offset - factors_[i].after * after_offset;
    after_offset = next_offset;
    next_offset = nodes[i].offset;
  }
}

bool BendingSolver::release_nodes(std::span<BendingNode> nodes) const {
  const auto offset = [&](std::size_t i) { return i < nodes.size() ? nodes[i].offset : 0; };
  bool released = false;
  for (std::size_t i = 1; i + 1 < nodes.size(); ++i) {
    BendingNode& node = nodes[i];
    if (node.held == 0 || node.high <= node.low) continue;
    const Row& row = rows_[i + 1];
    const double force = row.load - row.diagonal * node.offset - row.next * offset(i + 1) -
                         row.after * offset(i + 2) - rows_[i].next * offset(i - 1) -
                         rows_[i - 1].after * offset(i - 2);
    if (force * node.held > -kNegligibleForce) continue;
    node.held = 0;
    released = true;
  }
  return released;
}

}  // namespace wayfield
