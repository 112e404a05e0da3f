#include "bench/baselines/cholmod_grid.hpp"

#include <cholmod.h>
#include <fmt/core.h>

#include "bench/measure/timing.hpp"
#include "wayfield/core/error.hpp"

// Declared here, as clang-tidy does not see g++'s omp.h.
extern "C" void omp_set_max_active_levels(int levels);

namespace wayfield::bench {
namespace {

/// The upper triangle, column by column.
cholmod_sparse* laplacian_of(const CellMask& cells, cholmod_common& common) {
  constexpr double kLeak = 1e-6;  // Makes the matrix definite, however many pieces the cells fall into.
  std::vector<int> unknown_of(cells.bytes.size());
  std::vector<int> column_starts{0};
  std::vector<int> rows;
  std::vector<double> values;
  for (int index = 0; index < std::ssize(cells.bytes); ++index) {
    const Cell cell{index % cells.width, index / cells.width};
    if (!cells.has(cell)) continue;
    unknown_of[index] = static_cast<int>(column_starts.size()) - 1;
    double diagonal = kLeak;
    for (const Cell step : {Cell{0, 1}, Cell{1, 0}}) {
      if (cells.has(cell + step)) ++diagonal;
      if (!cells.has(cell - step)) continue;
      ++diagonal;
      rows.push_back(unknown_of[cells.index_of(cell - step)]);
      values.push_back(-1);
    }
    rows.push_back(unknown_of[index]);
    values.push_back(diagonal);
    column_starts.push_back(static_cast<int>(rows.size()));
  }
  const std::size_t size = column_starts.size() - 1;
  cholmod_sparse* matrix = cholmod_allocate_sparse(size, size, rows.size(), /*sorted=*/1, /*packed=*/1,
                                                   /*stype=*/1, CHOLMOD_REAL, &common);
  WAYFIELD_ASSERT(matrix != nullptr);
  std::ranges::copy(column_starts, static_cast<int*>(matrix->p));
  std::ranges::copy(rows, static_cast<int*>(matrix->i));
  std::ranges::copy(values, static_cast<double*>(matrix->x));
  return matrix;
}

}  // namespace

std::string cholmod_release() { return fmt::format("{}.{}", CHOLMOD_MAIN_VERSION, CHOLMOD_SUB_VERSION); }

double cholmod_ms(const CellMask& cells, Factorisation factorisation) {
  omp_set_max_active_levels(0);  // CHOLMOD's loops ask for four threads, whatever OpenMP's limit.
  cholmod_common common;
  cholmod_start(&common);
  common.supernodal = factorisation == Factorisation::kSupernodal ? CHOLMOD_SUPERNODAL : CHOLMOD_SIMPLICIAL;
  cholmod_sparse* matrix = laplacian_of(cells, common);

  const Stopwatch stopwatch;
  cholmod_factor* factor = cholmod_analyze(matrix, &common);
  cholmod_factorize(matrix, factor, &common);
  const double ms = stopwatch.elapsed_ms();

  WAYFIELD_ASSERT(common.status == CHOLMOD_OK);
  cholmod_free_factor(&factor, &common);
  cholmod_free_sparse(&matrix, &common);
  cholmod_finish(&common);
  return ms;
}

}  // namespace wayfield::bench
