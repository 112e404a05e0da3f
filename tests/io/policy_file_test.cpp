#include "wayfield/io/policy_file.hpp"

#include "io/file_test.hpp"

namespace wayfield {
namespace {

using testing::ElementsAre;

/// Users keep such files, so this text must open for ever. Never update it.
const std::string kVersion1 = R"({
  "format": "wayfield-policy",
  "version": 1,
  "learning_rate": 0.002,
  "discount": 0.9,
  "actor": [
    [1, 2, 3, 4, 5, 6, 7, 8],
    [0, 0, 0, 0, 0, 0, 0, 0],
    [0, 0, -1.5e-07, 0, 0, 0, 0, 0],
    [0, 0, 0, 0, 0, 0, 0, 0],
    [0, 0, 0, 0, 0, 0, 0, 0.25]
  ],
  "critic": [8, 7, 6, 5, 4, 3, 2, 1]
}
)";

class PolicyFileTest : public FileTest {
 protected:
  Policy load(const std::string& text) {
    folder.write("p.json", text);
    return load_policy(folder / "p.json");
  }
  std::string refusal_with(const std::string& from, const std::string& to) {
    std::string text = kVersion1;
    return refusal([&] { load(text.replace(text.find(from), from.size(), to)); });
  }
};

TEST_F(PolicyFileTest, OpensVersion1) {
  const Policy policy = load(kVersion1);
  EXPECT_EQ(policy.learning_rate, 0.002);
  EXPECT_EQ(policy.discount, 0.9);
  EXPECT_THAT(policy.actor[0], ElementsAre(1, 2, 3, 4, 5, 6, 7, 8));
  EXPECT_EQ(policy.actor[2][2], -1.5e-7);
  EXPECT_EQ(policy.actor[4][7], 0.25);
  EXPECT_THAT(policy.critic, ElementsAre(8, 7, 6, 5, 4, 3, 2, 1));
}

TEST_F(PolicyFileTest, ReadsBackEveryBit) {
  Policy policy{
      .critic = {0.1, 1.0 / 3, 5e-324, -1e6, 1e-300}, .learning_rate = 0.1 / 7, .discount = 2.0 / 3};
  double weight = 1;
  for (Policy::Features& weights : policy.actor)
    std::ranges::generate(weights, [&] { return weight /= -1.7; });
  const Policy read = load(policy_json(policy));
  EXPECT_THAT(read, testing::FieldsAre(policy.actor, policy.critic, policy.learning_rate, policy.discount));
}

TEST_F(PolicyFileTest, NamesWhatIsWrong) {
  EXPECT_THAT(refusal_with("0.9,", "0.9"),
              testing::StartsWith("p.json: this is not valid JSON: parse error at line 6"));
  EXPECT_EQ(refusal_with("format", "status"),
            R"(p.json: this is not a policy, which has "format": "wayfield-policy")");
  EXPECT_EQ(
      refusal_with(": 1,", R"(: 2, "layers": 3,)"),
      "p.json, line 3: this policy has format version 2, which needs a newer Wayfield; this one reads 1");
  EXPECT_EQ(refusal_with("7, 8]", "7]"), "p.json, line 7: actor[0] is a list of 7, but must be a list of 8");
  EXPECT_EQ(refusal_with("0.25", "null"), "p.json, line 11: actor[4][7] is empty, but must be a number");
  EXPECT_EQ(refusal_with("0.9", "1.5"), "p.json: discount is 1.5, but must be from 0 to 1");
  EXPECT_EQ(refusal_with(R"("discount": 0.9,)", ""), "p.json: the key 'discount' is missing");
}

}  // namespace
}  // namespace wayfield
