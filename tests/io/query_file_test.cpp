#include "wayfield/io/query_file.hpp"

#include "io/file_test.hpp"
#include "wayfield/io/csv_table.hpp"

namespace wayfield {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

constexpr const char* kHeader = "start_x,start_y,goal_x,goal_y\n";

class QueryFile : public FileTest {
 protected:
  std::vector<Query> load(const std::string& text, const char* name = "q.csv") {
    return load_queries(folder.write(name, text));
  }
  std::vector<double> numbers(const std::string& text, const char* name = "q.csv") {
    std::vector<double> all;
    for (const Query& query : load(text, name)) {
      all.insert(all.end(), {query.start.x, query.start.y, query.goal.x, query.goal.y});
    }
    return all;
  }
  std::string refused(const std::string& text, const char* name = "q.csv") {
    return refusal([&] { load(text, name); });
  }
};

TEST_F(QueryFile, ReadsTablesAsPeopleSaveThem) {
  for (const char* text : {
           "start_x,start_y,goal_x,goal_y\n1.5,-2,3.125,4\n5,6,7,8\n",
           "\xEF\xBB\xBFstart_x,start_y,goal_x,goal_y\r\n1.5,-2,3.125,4\r\n5,6,7,8",
           "start_x,start_y,goal_x,goal_y\r1.5,-2,3.125,4\r5,6,7,8\r",
           "sep=;\nstart_x;start_y;goal_x;goal_y\n1,5;-2;3,125;4\n5;6;7;8\n",
           "start_x\tstart_y\tnote\tgoal_x\tgoal_y\n1,5\t-2\t\t3,125\t4\n5\t6\ta b\t7\t8\n",
           "# start_x start_y goal_x goal_y\n  15e-1   -2 3.125 +4 \n5 6 7 8\n",
           "\"Rounds, north,,,\n,,,\nStart X (m), START_Y ,goalX,goal-y,\n\n1.5, -2 "
           ",3.125,4,\n,,,\n5,6,7,8,,\n",
           "\"goal_y\",\"goal_x\",\"start_y\",\"start_x\"\n\"4\",\"3,125\",\"-2\",\"1,5\"\n8,7,6,5\n",
           "id,start_x,start_y,goal_x,goal_y,note\n#1,1.5,-2,3.125,4,\"a, \"\"b\"\"\nc\"\n# "
           "off\n#2,5,6,7,8\n",
           "start_x,start_y,goal_x,goal_y\n1.5,\xE2\x88\x92"
           "2,3.125,4\nstart_x,start_y,goal_x,goal_y\n5,6,7,8\n",
           "start_x,start_y,end_x,end_y\n1.5,-2,3.125,4\n5,6,7,8\n",
           "X from (metres),Y from,X to,Y to\n1.5,-2,3.125,4\n5,6,7,8\n",
           "sx,sy,end_x,end_y,goal_x,goal_y\n1.5,-2,0,0,3.125,4\n5,6,0,0,7,8\n",
       }) {
    EXPECT_EQ(numbers(text), (std::vector<double>{1.5, -2, 3.125, 4, 5, 6, 7, 8})) << text;
  }
}

TEST_F(QueryFile, HeadingsAndReferenceLengthsAreOptional) {
  const std::vector<Query> queries =
      load("start_x,start_y,goal_x,goal_y,goal_heading_deg,reference_length\n0,0,1,1,90,1.5\n0,0,1,1,,n/a\n");
  EXPECT_EQ(queries[0].start.heading, std::nullopt);
  EXPECT_EQ(queries[0].goal.heading, kPi / 2);
  EXPECT_EQ(queries[0].reference_length, 1.5);
  EXPECT_EQ(queries[1].goal.heading, std::nullopt);
  EXPECT_EQ(queries[1].reference_length, std::nullopt);
  EXPECT_EQ(load("start_x,start_y,end_x,end_y,End heading (°)\n0,0,1,1,90\n")[0].goal.heading, kPi / 2);
}

TEST_F(QueryFile, RefusesNumbersThatHaveTwoReadings) {
  EXPECT_EQ(
      refused(kHeader + "1,5,2,5,3,5,4,5\n"s),
      "q.csv, line 2: the row has 8 fields, but the header has 4; decimal commas need ; between fields");
  EXPECT_EQ(
      refused(kHeader + "\"1,234\",2,3,4\n"s),
      "q.csv, line 2: the comma in '1,234' may mark decimals or thousands; write a decimal point and no "
      "thousands separator");
  EXPECT_THAT(refused("start_x;start_y;goal_x;goal_y\n1.234;2;3;4\n1,5;2;3;4\n"),
              HasSubstr("line 3: '1,5' has a comma and '1.234' on line 2 has a point"));
}

TEST_F(QueryFile, NamesTheLineAndTheRule) {
  EXPECT_EQ(refused(kHeader + "1,2,3,4\n\n1,nan,3,4\n"s),
            "q.csv, line 4: start_y is 'nan', but must be a finite number");
  EXPECT_EQ(refused(kHeader + "1,2,1e999,4\n"s),
            "q.csv, line 2: goal_x is '1e999', but must be a finite number");
  EXPECT_EQ(refused(kHeader + "#N/A,2,3,4\n"s),
            "q.csv, line 2: start_x is '#N/A', but must be a finite number");
  EXPECT_EQ(refused(kHeader + "1,2,3\n"s), "q.csv, line 2: goal_y is empty, but must be a number");
  EXPECT_EQ(refused(kHeader + "1,2,3"s),
            "q.csv, line 2: the file is cut short: its last row has 3 of 4 fields");
  EXPECT_EQ(refused(kHeader + "1,2,\"3,4\n"s), "q.csv, line 2: a quote opens here and never closes");
  EXPECT_EQ(refused(kHeader), "q.csv: there are no queries below the header");
  EXPECT_EQ(refused("start_x,start_y,goal_x,goal_y,Start X\n"),
            "q.csv, line 1: columns 1 and 5 both stand for start_x");
  EXPECT_EQ(refused("start_x,start_y,end_x,end_y,target_x\n"),
            "q.csv, line 1: columns 3 and 5 both stand for goal_x");
  EXPECT_EQ(refused("start_x,start_y,goal_x,goal_y,note\n1,2,3,4,\"a\n5,6,7,8,\"b\n"),
            "q.csv, line 2: a quote opens here and never closes");
  EXPECT_EQ(
      refused("Title\nstart_x (mm),start_y,goal_x,goal_y\n"),
      "q.csv, line 2: the header lacks start_x; it must name the columns start_x, start_y, goal_x, goal_y");
  EXPECT_EQ(refused("1,2,3,4\n"),
            "q.csv: a header in the first 100 lines must name the columns start_x, start_y, goal_x, goal_y");
  EXPECT_EQ(refused("\xFF\xFEs\0t\0"s),
            "q.csv: the file is binary or UTF-16, but must be saved as UTF-8 text");
}

TEST_F(QueryFile, RefusesATablePastItsLimits) {
  EXPECT_EQ(refused(kHeader + std::string(30'000, ',')),
            "q.csv, line 2: a row may have at most 20000 fields");
  EXPECT_EQ(refused(kHeader + std::string(1'000'001, '1')),
            "q.csv, line 2: a row may have at most 1000000 bytes");
  const auto three_rows = folder.write("q.csv", "x\n1\n2\n3\n");
  EXPECT_EQ(refusal([&] {
              read_csv_numbers(three_rows, {{"x"}}, {.megabytes = 1, .rows = 2}, [](const CsvRow&) {});
            }),
            "q.csv, line 4: there may be at most 2 rows");
}

TEST_F(QueryFile, AMovingAiScenarioJoinsCellCentres) {
  const std::string text =
      "version 1\r\n0\tmy maps/a.map\t9\t9\t1\t2\t3\t4\t2.83\r\n\r\n1 a.map 9 9 0 0 8 0 8\r\n";
  EXPECT_EQ(numbers(text, "a.map.scen"), (std::vector<double>{1.5, 2.5, 3.5, 4.5, 0.5, 0.5, 8.5, 0.5}));
  EXPECT_EQ(load(text, "a.map.scen")[0].reference_length, 2.83);
  EXPECT_THAT(refused("version 1\n0 a.map 9 9 1 2 3 4", "a.scen"),
              HasSubstr("a.scen, line 2: a row must have"));
  EXPECT_EQ(refused("version 1\n0 a.map 9 9 1.5 2 3 4 5", "a.scen"),
            "a.scen, line 2: start x is '1.5', but must be a whole number");
}

}  // namespace
}  // namespace wayfield
