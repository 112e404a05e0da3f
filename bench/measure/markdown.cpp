#include "bench/measure/markdown.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "wayfield/core/error.hpp"

namespace wayfield::bench {

void print_heading(std::string_view title) { fmt::print("## {}\n\n", title); }

void print_paragraph(std::string_view text) {
  constexpr std::size_t kLineLength = 100;
  while (text.size() > kLineLength) {
    const std::size_t space = text.rfind(' ', kLineLength);
    if (space == std::string_view::npos) break;
    fmt::print("{}\n", text.substr(0, space));
    text.remove_prefix(space + 1);
  }
  fmt::print("{}\n\n", text);
  std::fflush(stdout);
}

std::string figure(double value) {
  if (!std::isfinite(value)) return "-";
  if (value == 0) return "0";
  const int magnitude = static_cast<int>(std::floor(std::log10(std::abs(value))));
  return fmt::format("{:.{}f}", value, std::clamp(2 - magnitude, 0, 5));
}

std::string count_of(std::size_t count, std::size_t total) { return fmt::format("{}/{}", count, total); }

Table::Table(Row labels, const Row& figures) : label_columns_(labels.size()) {
  labels.insert(labels.end(), figures.begin(), figures.end());
  rows_.push_back(std::move(labels));
}

void Table::add(Row row) {
  WAYFIELD_ASSERT(row.size() == rows_.front().size());
  rows_.push_back(std::move(row));
}

void Table::print() const {
  std::vector<std::string> lines(rows_.size(), "|");
  std::string rule = "|";
  for (std::size_t column = 0; column < rows_.front().size(); ++column) {
    std::size_t width = 0;
    for (const Row& row : rows_) width = std::max(width, row[column].size());
    const bool is_label = column < label_columns_;
    rule += std::string(width + 1, '-') + (is_label ? "-|" : ":|");
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      lines[row] +=
          fmt::format(fmt::runtime(is_label ? " {:<{}} |" : " {:>{}} |"), rows_[row][column], width);
    }
  }
  lines.insert(lines.begin() + 1, rule);
  for (const std::string& line : lines) fmt::print("{}\n", line);
  fmt::print("\n");
  std::fflush(stdout);
}

}  // namespace wayfield::bench
