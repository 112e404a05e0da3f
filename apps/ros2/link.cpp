#include "ros2/link.hpp"

#include <dds/dds.h>
#include <dds/ddsi/ddsi_serdata.h>
#include <fmt/core.h>
#include <netinet/in.h>
#include <ros_types.h>
#include <sys/socket.h>

#include <cerrno>
#include <filesystem>
#include <memory>
#include <set>
#include <system_error>

#include "wayfield/core/error.hpp"

extern "C" {
#include "ros2/cyclone.h"
#include "ros2/own_addresses.h"
}

namespace wayfield::ros2 {
namespace {

struct TypeFacts {
  const dds_topic_descriptor_t* descriptor;
  std::string_view hash;  ///< REP 2011's. From Iron on, ROS 2 warns of each reader or writer without one.
};

/// In the order of Type.
const std::array kTypes{
    TypeFacts{&std_msgs_msg_dds__Bool__desc,
              "feb91e995ff9ebd09c0cb3d2aed18b11077585839fb5db80193b62d74528f6c9"},
    TypeFacts{&rosgraph_msgs_msg_dds__Clock__desc,
              "692f7a66e93a3c83e71765d033b60349ba68023a8c689a79e48078bcb5c58564"},
    TypeFacts{&diagnostic_msgs_msg_dds__DiagnosticArray__desc,
              "5a8a36efb05fb25070fa0fb3810290c0e6cd4862b54a8fb975a1ee8dc55a333e"},
    TypeFacts{&std_msgs_msg_dds__Empty__desc,
              "20b625256f32d5dbc0d04fee44f43c41e51c70d3502f84b4a08e7a9c26a96312"},
    TypeFacts{&sensor_msgs_msg_dds__LaserScan__desc,
              "64c191398013af96509d518dac71d5164f9382553fce5c1f8cca5be7924bd828"},
    TypeFacts{&nav_msgs_msg_dds__OccupancyGrid__desc,
              "8d348150c12913a31ee0ec170fbf25089e4745d17035792a1ba94d6f0bc0cfc7"},
    TypeFacts{&nav_msgs_msg_dds__Odometry__desc,
              "3cc97dc7fb7502f8714462c526d369e35b603cfc34d946e3f2eda2766dfec6e0"},
    TypeFacts{&nav_msgs_msg_dds__Path__desc,
              "1957a5bb3cee5da65c4e52e52b65a93df227efce4c20f8458b36e73066ca334b"},
    TypeFacts{&sensor_msgs_msg_dds__PointCloud2__desc,
              "9198cabf7da3796ae6fe19c4cb3bdd3525492988c70522628af5daa124bae2b5"},
    TypeFacts{&geometry_msgs_msg_dds__PoseArray__desc,
              "af0cc36d190e104d546d168d6b39df04fa4b4ccecf59cb4c9ed328d3d5004aa0"},
    TypeFacts{&geometry_msgs_msg_dds__PoseStamped__desc,
              "10f3786d7d40fd2b54367835614bff85d4ad3b5dab62bf8bca0cc232d73b4cd8"},
    TypeFacts{&geometry_msgs_msg_dds__PoseWithCovarianceStamped__desc,
              "26432f9803e43727d3c8f668d1fdb3c630f548af631e2f4e31382371bfea3b6e"},
    TypeFacts{&tf2_msgs_msg_dds__TFMessage__desc,
              "e369d0f05a23ae52508854b66f6aa0437f3449d652e8cbf22d5abe85d020f087"},
    TypeFacts{&geometry_msgs_msg_dds__Twist__desc,
              "9c45bf16fe0983d80e3cfe750d6835843d265a9a6c46bd2e609fcddde6fb8d2a"},
    TypeFacts{&geometry_msgs_msg_dds__TwistStamped__desc,
              "5f0fcd4f81d5d06ad9b4c4c63e3ea51b82d6ae4d0558f1d475229b1121db6f64"},
};

const TypeFacts& facts_of(Type type) { return kTypes.at(static_cast<std::size_t>(type)); }

dds_entity_t checked(dds_entity_t result, std::string_view what) {
  if (result < 0)
    throw InputError(fmt::format("DDS cannot set up {}: {}", what, CYCLONE(dds_strretcode)(result)));
  return result;
}

dds_duration_t duration_of(double seconds) { return static_cast<dds_duration_t>(seconds * 1e9); }

auto qos_of(const Topic& topic) {
  std::unique_ptr<dds_qos_t, decltype(&dds_delete_qos)> qos(CYCLONE(dds_create_qos)(),
                                                            CYCLONE(dds_delete_qos));
  const bool reliable = topic.delivery != Delivery::kBestEffort;
  // Only a map is large enough to wait for a slow reader, and it has a thread of its own.
  const double longest_wait = topic.type == Type::kOccupancyGrid ? 1 : 0.01;
  CYCLONE(dds_qset_reliability)
  (qos.get(), reliable ? DDS_RELIABILITY_RELIABLE : DDS_RELIABILITY_BEST_EFFORT, duration_of(longest_wait));
  CYCLONE(dds_qset_history)(qos.get(), DDS_HISTORY_KEEP_LAST, topic.depth);
  if (topic.delivery == Delivery::kLatched)
    CYCLONE(dds_qset_durability)(qos.get(), DDS_DURABILITY_TRANSIENT_LOCAL);
  CYCLONE(dds_qset_writer_data_lifecycle)(qos.get(), false);
  CYCLONE(dds_qset_ignorelocal)(qos.get(), DDS_IGNORELOCAL_PARTICIPANT);
  const std::string user_data = fmt::format("typehash=RIHS01_{};", facts_of(topic.type).hash);
  CYCLONE(dds_qset_userdata)(qos.get(), user_data.data(), user_data.size());
  return qos;
}

std::set<int> sockets_on_every_address() {
  std::set<int> sockets;
  for (const auto& entry : std::filesystem::directory_iterator("/proc/self/fd")) {
    const int file = std::stoi(entry.path().filename());
    sockaddr_in address{};
    socklen_t size = sizeof address;
    if (getsockname(file, reinterpret_cast<sockaddr*>(&address), &size) == 0 &&
        address.sin_family == AF_INET && address.sin_addr.s_addr == INADDR_ANY)
      sockets.insert(file);
  }
  return sockets;
}

/// Cyclone DDS sends on the interface that it is given, but listens on all, where anyone could give it a
/// goal.
void listen_on_loopback_only(const std::set<int>& not_ours) {
  constexpr std::string_view kLoopback = "lo";
  for (const int socket : sockets_on_every_address()) {
    if (not_ours.contains(socket) ||
        setsockopt(socket, SOL_SOCKET, SO_BINDTODEVICE, kLoopback.data(), kLoopback.size()) == 0)
      continue;
    throw InputError(fmt::format(
        "DDS cannot be kept to this host: {}. That needs Linux 5.7, or root; --network does without",
        std::generic_category().message(errno)));
  }
}

}  // namespace

std::vector<std::string> Reader::take() const {
  std::vector<std::string> messages;
  for (Message& message : take_with_times()) messages.push_back(std::move(message.bytes));
  return messages;
}

std::vector<Message> Reader::take_with_times() const {
  constexpr int kMostAtOnce = 1000;  // So that a flood cannot hold up the cycle.
  std::vector<Message> messages;
  ddsi_serdata* data = nullptr;
  dds_sample_info_t info;
  for (int i = 0; i < kMostAtOnce && CYCLONE(dds_takecdr)(entity_, &data, 1, &info, DDS_ANY_STATE) == 1;
       ++i) {
    const std::unique_ptr<ddsi_serdata, decltype(&ddsi_serdata_unref)> owner(data, ddsi_serdata_unref);
    if (!info.valid_data) continue;
    std::string bytes(ddsi_serdata_size(data), '\0');
    ddsi_serdata_to_ser(data, 0, bytes.size(), bytes.data());
    messages.push_back({std::move(bytes), info.source_timestamp});
  }
  return messages;
}

void Writer::write(const void* sample) const {
  const dds_return_t result = CYCLONE(dds_write)(entity_, sample);
  if (result != DDS_RETCODE_TIMEOUT) checked(result, "a message");
}

bool Writer::has_reader() const { return CYCLONE(dds_get_matched_subscriptions)(entity_, nullptr, 0) > 0; }

bool Writer::wait_until_received(double seconds) const {
  return CYCLONE(dds_wait_for_acks)(entity_, duration_of(seconds)) == DDS_RETCODE_OK;
}

Link::Link(LinkOptions options) : options_(std::move(options)) {
  options_.validate();
  const int id = options_.domain_id();
  const std::string what = fmt::format("domain {}", id);
  const std::set<int> not_ours = sockets_on_every_address();
  domain_ = checked(CYCLONE(dds_create_domain)(id, options_.dds_configuration().c_str()), what);
  try {
    if (!options_.network) listen_on_loopback_only(not_ours);
    participant_ = checked(CYCLONE(dds_create_participant)(id, nullptr, nullptr), what);
    if (!options_.network) checked(reach_every_own_address(participant_), what);
    waitset_ = checked(CYCLONE(dds_create_waitset)(participant_), what);
  } catch (...) {
    CYCLONE(dds_delete)(domain_);
    throw;
  }
}

Link::~Link() { CYCLONE(dds_delete)(domain_); }

std::int32_t Link::dds_topic(const Topic& topic) const {
  const std::string name = options_.name_of(topic);
  return checked(CYCLONE(dds_create_topic)(participant_, facts_of(topic.type).descriptor,
                                           ("rt" + name).c_str(), nullptr, nullptr),
                 name);
}

Reader Link::subscribe(const Topic& topic) {
  Reader reader;
  reader.entity_ = checked(
      CYCLONE(dds_create_reader)(participant_, dds_topic(topic), qos_of(topic).get(), nullptr), topic.name);
  checked(CYCLONE(dds_waitset_attach)(waitset_,
                                      CYCLONE(dds_create_readcondition)(reader.entity_, DDS_ANY_STATE), 0),
          topic.name);
  return reader;
}

Writer Link::advertise(const Topic& topic) {
  Writer writer;
  writer.type_ = topic.type;
  writer.entity_ = checked(
      CYCLONE(dds_create_writer)(participant_, dds_topic(topic), qos_of(topic).get(), nullptr), topic.name);
  return writer;
}

void Link::wait(double seconds) const {
  CYCLONE(dds_waitset_wait)(waitset_, nullptr, 0, duration_of(seconds));
}

}  // namespace wayfield::ros2
