#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "cli/command.hpp"

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
class Option;
}  // namespace CLI

namespace wayfield::cli {

extern const std::string_view kVersionLine;

/// A flag that has just been added. The others that it names must have been added before it.
class Flag {
 public:
  explicit Flag(CLI::Option* option) : option_(option) {}

  Flag required();
  Flag excludes(const std::string& other);
  Flag needs(const std::string& other);

 private:
  CLI::Option* option_;
};

/// One command's flags. This hides CLI11, which is slow to compile.
class Flags {
 public:
  using Store = std::function<void(const std::string&)>;

  /// `words` start with the command's name.
  Flags(std::span<const char* const> words, const std::string& purpose, const std::string& footer);
  Flags(const Flags&) = delete;
  Flags& operator=(const Flags&) = delete;
  ~Flags();

  /// A flag whose value `read` turns into `target`, given the flag's name for its refusals.
  template <typename Target, typename Read>
  Flag value(const std::string& name, const char* form, Target& target, Read read, const std::string& help) {
    return add(
        name, form, [&target, read, name](const std::string& text) { target = read(name, text); }, help);
  }

  /// The same for one that may be repeated.
  template <typename Item, typename Read>
  Flag values(const std::string& name, const char* form, std::vector<Item>& target, Read read,
              const std::string& help) {
    return add_repeated(
        name, form, [&target, read, name](const std::string& text) { target.push_back(read(name, text)); },
        help);
  }

  Flag toggle(const std::string& name, bool& target, const std::string& help);

  /// The heading in --help of the flags that follow. Each of them then needs the flag `needed`, if named.
  void group(const std::string& heading, const std::string& needed = "");

  /// Adds the flags that all commands have, reads the words, and limits the threads. Empty if it has only
  /// printed the help or the version. `makes_report` is false for a command with no report and no seed.
  std::optional<CommonOptions> parse(bool makes_report = true);

  /// The first flag under the heading that the user gave.
  [[nodiscard]] std::optional<std::string> given_in(const std::string& heading) const;

 private:
  Flag add(const std::string& name, const char* form, const Store& store, const std::string& help);
  Flag add_repeated(const std::string& name, const char* form, const Store& store, const std::string& help);
  Flag added(CLI::Option* option);
  [[nodiscard]] std::string complaint_about_extras() const;

  std::span<const char* const> words_;
  std::unique_ptr<CLI::App> app_;
  std::string needed_;
};

}  // namespace wayfield::cli
