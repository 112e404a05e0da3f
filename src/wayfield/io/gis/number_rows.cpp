#include "wayfield/io/gis/number_rows.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "wayfield/io/text_lines.hpp"

namespace wayfield {

void for_each_row(std::string_view text, const std::filesystem::path& path,
                  const std::function<void(const std::vector<std::string_view>&)>& read) {
  constexpr std::size_t kLongestLine = 1000;
  Lines lines(text);
  at_line_of(lines, path, [&](Lines&) {
    for (std::string_view whole = lines.next(); !whole.empty(); whole = lines.next()) {
      std::string line(whole.substr(0, whole.find('#')));
      if (line.size() > kLongestLine)
        throw InputError(fmt::format("a line may have at most {} characters", kLongestLine));
      std::ranges::replace(line, ',', ' ');
      std::vector<std::string_view> row;
      for (std::string_view rest = trimmed(line); !rest.empty();) row.push_back(take_word(rest));
      if (!row.empty()) read(row);
    }
  });
}

}  // namespace wayfield
