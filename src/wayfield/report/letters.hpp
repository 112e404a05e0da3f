#pragma once

#include <string>

namespace wayfield {

/// A page holds its bulk as codes from 0 to this. codeAt() in web/page.js reads them back.
inline constexpr int kLargestCode = 4095;

/// As two letters of six bits each.
inline void append_code(std::string& letters, int code) {
  constexpr char kFirstLetter = '?';
  letters += static_cast<char>(kFirstLetter + code / 64);
  letters += static_cast<char>(kFirstLetter + code % 64);
}

}  // namespace wayfield
