#include "wayfield/io/flight_log_file.hpp"

#include <fmt/core.h>

#include "io/file_test.hpp"
#include "wayfield/io/time_stamp.hpp"

namespace wayfield {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pointwise;

class FlightLogFiles : public FileTest {
 protected:
  LoggedFlight load(const std::string& text) {
    const FlightLogFile file = read_flight_log(folder.write("log.csv", text), {.vehicle_mass = 2});
    warnings = file.warnings;
    EXPECT_EQ(file.parts.size(), 1) << text;
    return file.parts.at(0).flight;
  }
  std::string refused(const std::string& text) {
    return refusal([&] { load(text); });
  }

  /// Each of these logs has two rows, half a second apart, of 3 m/s east and 1 m/s up at 160 W and 168 W.
  void expect_climb(const std::string& text) {
    SCOPED_TRACE(text);
    const LoggedFlight flight = load(text);
    EXPECT_THAT(flight.power.values, Pointwise(DoubleNear(1e-9), {160, 168}));
    EXPECT_NEAR(flight.power.times.at(1) - flight.power.times.at(0), 0.5, 1e-6);
    ASSERT_EQ(flight.motion.velocity.values.size(), 2);
    EXPECT_LT(norm(flight.motion.velocity.values[0] - Vec3(3, 0, 1)), 1e-9);
  }

  std::vector<std::string> warnings;
};

TEST(TimeStamps, CountFrom1970) {
  for (const char* text : {"2026-05-04T10:15:00.25Z", "2026-05-04 10:15:00.250", "2026/05/04 10:15:00,25 UTC",
                           "2026-05-04T12:15:00.25+02:00", "2026-05-04 04:45:00.25 -0530",
                           "2026-05-05T00:15:00.25+14", "2026-5-4 10:15:00.25 AM"}) {
    EXPECT_EQ(to_time_stamp(text).value_or(TimeStamp()).seconds, 1'777'889'700.25) << text;
  }
  EXPECT_EQ(to_time_stamp("4/5/2026 12:00:01 AM").value_or(TimeStamp()).seconds, 1);
  EXPECT_EQ(to_time_stamp("4/5/2026, 1:00:00 pm").value_or(TimeStamp()).seconds, 13 * 3600);
  for (const char* text :
       {"10:15", "4/5/2026 10:15", "2026-02-30 10:15:00", "10:75:00", "10:15:00 CET", ":", "1:2:"})
    EXPECT_FALSE(to_time_stamp(text)) << text;
}

TEST_F(FlightLogFiles, TakeDatesAndTimesOfDay) {
  for (const auto& [first, second] : {std::pair{"2026-12-31T23:59:59.75Z", "2027-01-01T00:00:00.25Z"},
                                      {"31.12.2026 23:59:59,75", "01.01.2027 00:00:00,25"},
                                      {"23:59:59.750", "00:00:00.250"},
                                      {"59:59.7", "00:00.2"}}) {
    expect_climb(fmt::format("Date/Time;vx;vy;vz;power\n{};3;0;1;160\n{};3;0;1;168\n", first, second));
  }
  EXPECT_EQ(refused("time,power\n4/5/2026 10:15,1\n"),
            "log.csv, line 2: time is '4/5/2026 10:15', but must be a time with its seconds, as "
            "2026-05-04T10:15:00.25Z");
  EXPECT_THAT(refused("time,power\n10:15:00,1\n5,1\n"), HasSubstr("line 3: time is '5'"));
  EXPECT_THAT(refused("time,power\n1.78E+15,1\n1.78E+15,2\n"), HasSubstr("'time' never changes"));
}

TEST_F(FlightLogFiles, TakeMissionPlannersText) {
  const std::string formats =
      "FMT, 128, 89, FMT, BBnNZ, Type,Length,Name,Format,Columns\r\n"
      "FMT, 44, 56, XKF1, QBccCfffffff, TimeUS,C,Roll,Pitch,Yaw,VN,VE,VD,dPD,PN,PE,PD\r\n"
      "FMT, 90, 39, BAT, QBffff, TimeUS,Inst,Volt,VoltR,Curr,CurrTot\r\n";
  expect_climb(formats +
               "MSG, 900000, \"ArduCopter, with an open quote\r\n"
               "XKF1, 1000000, 1, 0, 0, 90, 9, 9, 9, 9, 9, 9, 9\r\n"
               "XKF1, 1000000, 0, 0, 0, 90, 0, 3, -1, -1, 0, 0, -10\r\n"
               "BAT, 1000100, 1, 5, 5, 1, 0\r\n"
               "BAT, 1000200, 0, 16, 16.4, 10, 0\r\n"
               "XKF1, 1500000, 0, 0, 0, 90, 0, 3, -1, -1, 0, 1.5, -10.5\r\n"
               "BAT, 1500200, 0, 16, 16.4, 10.5, 1\r\n"
               "BAT, 2000200, 0, 1");
  EXPECT_EQ(refused(formats + "\r\nBAT, 1000200, 0, 16,1, 16,4, 10, 0\r\n"),
            "log.csv, line 5: the message has 9 fields, but its format has 7");
}

TEST_F(FlightLogFiles, TakeMavlinksWholeNumbers) {
  expect_climb(
      "timestamp,GLOBAL_POSITION_INT.lat,GLOBAL_POSITION_INT.lon,GLOBAL_POSITION_INT.alt,GLOBAL_POSITION_INT."
      "vx,"
      "GLOBAL_POSITION_INT.vy,GLOBAL_POSITION_INT.vz,SYS_STATUS.voltage_battery,SYS_STATUS.current_battery\n"
      "1777889700.0,500000000,80000000,90000,300,0,-100,16000,1000\n"
      "1777889700.5,500000135,80000000,90500,300,0,-100,16000,1050\n");
}

TEST_F(FlightLogFiles, TakeOtherColumnsWhereAStationLeftSomeEmpty) {
  const LoggedFlight flight = load(
      "Timestamp,altitudeRelative,flightTime,battery0.voltage,battery0.current,gps.lat,gps.lon,localPosition."
      "x,"
      "localPosition.y,localPosition.z\n"
      "2026-05-04 10:15:00.123,12.5,00:00:09,16.00,10.00,50.1,8.2,--.--,--.--,--.--\n"
      "2026-05-04 10:15:01.123,13.5,00:00:10,16.00,10.50,50.1,8.2,--.--,--.--,--.--\n");
  EXPECT_THAT(flight.motion.position.values, ElementsAre(Vec3(8.2, 50.1, 12.5), Vec3(8.2, 50.1, 13.5)));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("'localPosition.x' holds no number, so others are read")));
  EXPECT_EQ(refused("time,power\n1,nan\n2,\n"), "log.csv: the column 'power' holds no number");
}

TEST_F(FlightLogFiles, ReadTheColumnThatTheyName) {
  expect_climb("t,T,vx,vy,vz,Power (W),power\n1,20,3,0,1,160,on\n1.5,20,3,0,1,168,on\n");
  expect_climb("time,vx,vy,vz,power,power\n1,3,0,1,160,5\n1.5,3,0,1,168,5\n");
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("several columns are called 'power', and the first is read")));
}

TEST_F(FlightLogFiles, TellHeadingsInOtherAlphabetsApart) {
  const auto path =
      folder.write("log.csv", "时间,功率,温度,速度x,速度y,速度z\n1,160,20,3,0,1\n1.5,168,20,3,0,1\n");
  const FlightLogFile file = read_flight_log(
      path, {.columns = {parse_log_column("", "time=时间"), parse_log_column("", "power=功率")}});
  EXPECT_THAT(file.parts.at(0).flight.power.times, ElementsAre(1, 1.5));
  EXPECT_THAT(file.parts.at(0).flight.power.values, ElementsAre(160, 168));
  EXPECT_FALSE(file.columns.has_motion());
  expect_climb("Time (\xB5s),vx,vy,vz,power\n0,3,0,1,160\n500000,3,0,1,168\n");
}

TEST_F(FlightLogFiles, LoseNoNumberInSilence) {
  expect_climb("time,vx,vy,vz,power\n1,3,0,1,160\n1.5,3,0,1,168\n2,,,,\"1,020.5\"\n2.5,3");
  EXPECT_THAT(
      warnings,
      ElementsAre(HasSubstr("the last row is cut short"),
                  HasSubstr("1 row is left out of 'power' for holding no plain number, as '1,020.5'")));
  EXPECT_THAT(refused("time,power\n1,990\n2,\"1,020\"\n"),
              HasSubstr("'1,020' may mark decimals or thousands"));
  EXPECT_THAT(refused("time,power\ns,kW\n1,2\n"),
              HasSubstr("if this row holds units, put them in the headings"));
}

TEST_F(FlightLogFiles, SayHowToConvertABinaryLog) {
  EXPECT_THAT(refused("ULog\1\x12\x35"), HasSubstr("ulog2csv"));
  EXPECT_THAT(refused("\xA3\x95\x80\x80"), HasSubstr("Mission Planner"));
  EXPECT_THAT(refused("PK\3\4"), HasSubstr("save the table as CSV"));
}

}  // namespace
}  // namespace wayfield
