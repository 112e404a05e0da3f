#include "wayfield/io/yaml_file.hpp"

#include <fmt/core.h>

#include "io/file_test.hpp"

namespace wayfield {
namespace {

using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;

class YamlFile : public FileTest {
 protected:
  /// The speed, the rate and then the list.
  std::vector<double> numbers(std::string_view text, OtherKeys others = OtherKeys::kRefuse) {
    std::vector<double> all(2);
    std::vector<double> list;
    const auto read_list = [&](const YamlValue& value) {
      for (const YamlValue& item : value.items()) list.push_back(item.number());
    };
    YamlValue::load(folder.write("a.yaml", text))
        .read_fields({{"speed", number_into(all[0])},
                      {"rate", number_into(all[1])},
                      {"list", read_list},
                      {"wind", [](const YamlValue&) {}, Presence::kMisplaced}},
                     others);
    all.insert(all.end(), list.begin(), list.end());
    return all;
  }
  std::string refused(std::string_view text, OtherKeys others = OtherKeys::kRefuse) {
    return refusal([&] { numbers(text, others); });
  }
};

TEST_F(YamlFile, ReadsAsEditorsAndLibrariesSaveIt) {
  std::string utf16 = "\xFF\xFE";
  for (const char letter : std::string_view("speed: 1\r\nrate: 2\r\n")) utf16.append({letter, '\0'});
  for (const std::string& text :
       std::vector<std::string>{"# Old\rspeed: 1\rrate: 2\r", "speed: 1\n# Mixed\rrate: 2\r\n", utf16,
                                "%YAML:1.0\n---\nspeed: 1\nrate: 2.\n", "speed: 1\nrate: 2\nlist:\n#  - 3\n",
                                "---\n---\n{speed: 1, rate: 2}\n...\n---\n",
                                "wind: &usual {speed: 1, rate: 5}\n<<: *usual\nrate: 2"}) {
    EXPECT_THAT(numbers(text), ElementsAre(1, 2)) << text;
  }
  EXPECT_THAT(numbers("speed: &v 3\nlist: [*v, 4]"), ElementsAre(3, 0, 3, 4));
}

TEST_F(YamlFile, DropsNoKeyInSilence) {
  for (const char* text : {"  speed: 1\nrate: 2", "{speed: 1}\nrate: 2", "speed: 1\n--- {rate: 2}"})
    EXPECT_THAT(refused(text), HasSubstr("line 2: a second YAML document begins")) << text;
  EXPECT_EQ(refused("speed: 1\nrate:2\n", OtherKeys::kIgnore),
            "a.yaml, line 2: 'rate:2' must be of the form 'key: value', with a space after the colon");
  EXPECT_EQ(refused("{speed: 1,5}", OtherKeys::kIgnore),
            "a.yaml, line 1: '5' has no key; numbers take a decimal point");
}

TEST_F(YamlFile, NamesTheUsualSlips) {
  EXPECT_THAT(refused("speed:1\nrate: 2"), EndsWith("; line 1 needs a space after its colon"));
  EXPECT_THAT(refused("speed:1"), EndsWith("; line 1 needs a space after its colon"));
  EXPECT_THAT(refused("list:\n\t- 1"), EndsWith("; line 2 is indented with a tab, but must be with spaces"));
  EXPECT_THAT(refused("```yaml\nspeed: 1\n```"),
              EndsWith("; line 1 is Markdown's fence, which must be left out"));
  EXPECT_THAT(refused(R"(wind: "C:\maps")"), EndsWith("write / in a path"));
  EXPECT_THAT(refused("sped: 1"), EndsWith("the nearest valid key is 'speed'"));
  EXPECT_THAT(refused("planner: 1"),
              EndsWith("the key 'planner' is unknown; the valid keys are speed, rate, list"));
}

TEST_F(YamlFile, RefusesWhatWouldNeverEnd) {
  std::string laughs = "a0: &a0 [1, 1]\n";
  for (int i = 1; i < 40; ++i) laughs += fmt::format("a{0}: &a{0} [*a{1}, *a{1}]\n", i, i - 1);
  EXPECT_THAT(refused(laughs), HasSubstr("the aliases stand for too much"));
  EXPECT_THAT(refused("list: &a [*a]"), HasSubstr("an alias of itself"));
  EXPECT_THAT(refused(std::string(5000, '[')), HasSubstr("nested less than 500 deep"));
  EXPECT_THAT(refused(", speed: 1"), HasSubstr("not valid YAML"));
}

}  // namespace
}  // namespace wayfield
