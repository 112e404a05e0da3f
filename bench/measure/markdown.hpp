#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace wayfield::bench {

void print_heading(std::string_view title);
void print_paragraph(std::string_view text);

/// Three significant digits, and never an exponent. NaN, which stands for no samples, becomes a dash.
std::string figure(double value);
std::string count_of(std::size_t count, std::size_t total);

class Table {
 public:
  using Row = std::vector<std::string>;

  /// The label columns come first and are aligned left; the figures are aligned right.
  Table(Row labels, const Row& figures);

  void add(Row row);
  void print() const;

 private:
  std::size_t label_columns_;
  std::vector<Row> rows_;
};

}  // namespace wayfield::bench
