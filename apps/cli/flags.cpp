#include "cli/flags.hpp"

#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "cli/console.hpp"
#include "cli/flag_text.hpp"
#include "wayfield/core/error.hpp"
#include "wayfield/core/threads.hpp"

namespace wayfield::cli {

const std::string_view kVersionLine = "wayfield " WAYFIELD_VERSION "\n";

Flag Flag::required() { return Flag(option_->required()); }
Flag Flag::excludes(const std::string& other) { return Flag(option_->excludes(other)); }
Flag Flag::needs(const std::string& other) { return Flag(option_->needs(other)); }

Flags::Flags(std::span<const char* const> words, const std::string& purpose, const std::string& footer)
    : words_(words), app_(std::make_unique<CLI::App>(purpose, std::string("wayfield ") + words.front())) {
  app_->get_formatter()->column_width(32);
  app_->footer(footer);
}

Flags::~Flags() = default;

Flag Flags::added(CLI::Option* option) {
  return needed_.empty() ? Flag(option) : Flag(option).needs(needed_);
}

Flag Flags::add(const std::string& name, const char* form, const Store& store, const std::string& help) {
  return added(app_->add_option_function<std::string>(name, store, help)->type_name(form));
}

Flag Flags::add_repeated(const std::string& name, const char* form, const Store& store,
                         const std::string& help) {
  const auto store_all = [store](const std::vector<std::string>& texts) {
    std::ranges::for_each(texts, store);
  };
  CLI::Option* option = app_->add_option_function<std::vector<std::string>>(name, store_all, help);
  return added(option->type_name(form)->allow_extra_args(option->get_positional()));
}

Flag Flags::toggle(const std::string& name, bool& target, const std::string& help) {
  return added(app_->add_flag(name, target, help));
}

void Flags::group(const std::string& heading, const std::string& needed) {
  app_->option_defaults()->group(heading);
  needed_ = needed;
}

std::optional<CommonOptions> Flags::parse(bool makes_report) {
  CommonOptions common;
  group("Options");
  value("-o,--output", "DIR", common.output, parse_name,
        makes_report ? "Write the results, summary.json and report.html here"
                     : "On exit, write the results and summary.json here");
  toggle("--json", common.json, "Print JSON, and nothing else, on standard output");
  value("--threads", "N", common.threads, parse_count,
        "Most threads to use; no result depends on it (default: 0, one a core)");
  if (!makes_report) group("");
  toggle("--no-report", common.no_report, "Skip report.html");
  value("--seed", "N", common.seed, parse_seed, "Seed of any random numbers (default: 0)");
  group("Options");
  app_->set_version_flag("--version", std::string(kVersionLine));

  const auto refuse = [&](const std::string& complaint) {
    throw InputError(fmt::format("{}; see '{} --help'", complaint, app_->get_name()));
  };
  try {
    app_->parse(static_cast<int>(words_.size()), words_.data());
  } catch (const CLI::CallForVersion&) {
    print(kVersionLine);
    return std::nullopt;
  } catch (const CLI::CallForHelp&) {
    print(app_->help());
    return std::nullopt;
  } catch (const CLI::ExtrasError&) {
    refuse(complaint_about_extras());
  } catch (const CLI::ParseError& error) {
    refuse(error.what());
  }
  set_thread_limit(common.threads);
  return common;
}

std::string Flags::complaint_about_extras() const {
  const std::vector<std::string> extras = app_->remaining();
  const auto flag =
      std::ranges::find_if(extras, [](const std::string& word) { return word.starts_with("--"); });
  if (flag == extras.end())
    return fmt::format("{} belongs to no flag, and a list such as X,Y takes no spaces",
                       in_quotes(extras.front()));
  std::vector<std::string_view> names;
  for (const CLI::Option* option : app_->get_options()) {
    names.insert(names.end(), option->get_lnames().begin(), option->get_lnames().end());
  }
  const std::string typed = flag->substr(0, flag->find('='));
  return fmt::format("the flag {} is unknown, and the nearest is --{}", in_quotes(typed),
                     nearest_name(typed.substr(2), names));
}

std::optional<std::string> Flags::given_in(const std::string& heading) const {
  for (const CLI::Option* flag : app_->get_options()) {
    if (flag->get_group() == heading && flag->count() > 0) return flag->get_name();
  }
  return std::nullopt;
}

}  // namespace wayfield::cli
