#include "wayfield/io/gis/number_rows.hpp"

#include <algorithm>

#include "wayfield/io/text.hpp"

namespace wayfield {

void for_each_row(std::string_view text, FilePlace place,
                  const std::function<void(const std::vector<std::string>&)>& read) {
  for (; !text.empty(); ++place.line) {
    std::string line(take_line(text));
    line.resize(std::min(line.size(), line.find('#')));
    std::ranges::replace(line, ',', ' ');
    std::vector<std::string> row;
    std::string_view rest = line;
    for (std::string_view word = take_word(rest); !word.empty(); word = take_word(rest))
      row.emplace_back(word);
    if (!row.empty()) at_place(place, [&] { read(row); });
  }
}

}  // namespace wayfield
