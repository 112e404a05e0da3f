#include "ros2/fast_dds_peer.hpp"

#include <fastdds/rtps/transport/UDPv4TransportDescriptor.h>
#include <fastrtps/utils/IPLocator.h>

#include <fastdds/dds/domain/DomainParticipant.hpp>
#include <fastdds/dds/domain/DomainParticipantFactory.hpp>
#include <fastdds/dds/domain/DomainParticipantListener.hpp>
#include <fastdds/dds/publisher/DataWriter.hpp>
#include <fastdds/dds/publisher/Publisher.hpp>
#include <fastdds/dds/subscriber/DataReader.hpp>
#include <fastdds/dds/subscriber/SampleInfo.hpp>
#include <fastdds/dds/subscriber/Subscriber.hpp>
#include <mutex>
#include <set>

#ifdef __SANITIZE_ADDRESS__
// Debian's Fast DDS 2.9 deletes one of its own objects through a base with no virtual destructor.
extern "C" const char* __asan_default_options() { return "new_delete_type_mismatch=0"; }
#endif

namespace wayfield::ros2 {
namespace {

namespace dds = eprosima::fastdds::dds;
namespace rtps = eprosima::fastrtps::rtps;

/// As rmw_fastrtps does it: std_msgs/msg/Bool is std_msgs::msg::dds_::Bool_.
std::string dds_type_of(const std::string& type) {
  return type.substr(0, type.find('/')) + "::msg::dds_::" + type.substr(type.rfind('/') + 1) + "_";
}

class Bytes : public dds::TopicDataType {
 public:
  explicit Bytes(const std::string& name) {
    setName(name.c_str());
    m_typeSize = 4096;
    m_isGetKeyDefined = false;
    auto_fill_type_object(false);
    auto_fill_type_information(false);
  }

  bool serialize(void* data, rtps::SerializedPayload_t* payload) override {
    payload->length = text(data).copy(reinterpret_cast<char*>(payload->data), payload->max_size);
    payload->encapsulation = CDR_LE;
    return true;
  }
  bool deserialize(rtps::SerializedPayload_t* payload, void* data) override {
    text(data).assign(reinterpret_cast<const char*>(payload->data), payload->length);
    return true;
  }
  std::function<std::uint32_t()> getSerializedSizeProvider(void* data) override {
    return [data] { return text(data).size(); };
  }
  void* createData() override { return new std::string; }
  void deleteData(void* data) override { delete &text(data); }
  bool getKey(void* /*data*/, rtps::InstanceHandle_t* /*handle*/, bool /*md5*/) override { return false; }

 private:
  static std::string& text(void* data) { return *static_cast<std::string*>(data); }
};

template <typename Qos>
Qos qos_for(Delivery delivery) {
  Qos qos;
  qos.reliability().kind =
      delivery == Delivery::kBestEffort ? dds::BEST_EFFORT_RELIABILITY_QOS : dds::RELIABLE_RELIABILITY_QOS;
  qos.durability().kind =
      delivery == Delivery::kLatched ? dds::TRANSIENT_LOCAL_DURABILITY_QOS : dds::VOLATILE_DURABILITY_QOS;
  qos.endpoint().history_memory_policy = rtps::PREALLOCATED_WITH_REALLOC_MEMORY_MODE;
  qos.data_sharing().off();
  return qos;
}

}  // namespace

struct FastDdsPeer::State : dds::DomainParticipantListener {
  void on_subscriber_discovery(dds::DomainParticipant* /*own*/, rtps::ReaderDiscoveryInfo&& found) override {
    note(found.info);
  }
  void on_publisher_discovery(dds::DomainParticipant* /*own*/, rtps::WriterDiscoveryInfo&& found) override {
    note(found.info);
  }
  void note(const auto& end) {
    const std::lock_guard lock(mutex);
    const auto& data = end.m_qos.m_userData.data_vec();
    seen.emplace(end.typeName().to_string(), std::string(data.begin(), data.end()));
  }

  dds::Topic* topic_for(const std::string& name, const std::string& type) const {
    dds::TypeSupport(new Bytes(dds_type_of(type))).register_type(participant);
    return participant->create_topic("rt" + name, dds_type_of(type), dds::TOPIC_QOS_DEFAULT);
  }

  dds::DomainParticipant* participant = nullptr;
  std::mutex mutex;
  std::set<std::pair<std::string, std::string>> seen;
};

FastDdsPeer::FastDdsPeer(int domain, bool every_address) : state_(std::make_unique<State>()) {
  dds::DomainParticipantQos qos;
  const auto udp = std::make_shared<eprosima::fastdds::rtps::UDPv4TransportDescriptor>();
  if (!every_address) udp->interfaceWhiteList = {"127.0.0.1"};
  udp->maxInitialPeersRange = 1;
  qos.transport().use_builtin_transports = false;
  qos.transport().user_transports.push_back(udp);
  // Either list, if left empty, is filled with a multicast address. The first port is its own.
  rtps::Locator_t loopback;
  rtps::IPLocator::setIPv4(loopback, "127.0.0.1");
  qos.wire_protocol().builtin.metatrafficUnicastLocatorList.push_back(every_address ? rtps::Locator_t()
                                                                                    : loopback);
  qos.wire_protocol().builtin.initialPeersList.push_back(loopback);
  state_->participant = dds::DomainParticipantFactory::get_instance()->create_participant(
      domain, qos, state_.get(), dds::StatusMask::none());
}

FastDdsPeer::~FastDdsPeer() {
  state_->participant->delete_contained_entities();
  dds::DomainParticipantFactory::get_instance()->delete_participant(state_->participant);
}

FastDdsPeer::Send FastDdsPeer::advertise(const std::string& topic, const std::string& type,
                                         Delivery delivery) {
  auto qos = qos_for<dds::DataWriterQos>(delivery);
  qos.reliable_writer_qos().times.heartbeatPeriod = {0, 100'000'000};
  dds::DataWriter* const writer = state_->participant->create_publisher(dds::PUBLISHER_QOS_DEFAULT)
                                      ->create_datawriter(state_->topic_for(topic, type), qos);
  return [writer](std::string bytes) { writer->write(&bytes); };
}

FastDdsPeer::Take FastDdsPeer::subscribe(const std::string& topic, const std::string& type,
                                         Delivery delivery) {
  dds::DataReader* const reader =
      state_->participant->create_subscriber(dds::SUBSCRIBER_QOS_DEFAULT)
          ->create_datareader(state_->topic_for(topic, type), qos_for<dds::DataReaderQos>(delivery));
  return [reader] {
    std::vector<std::string> messages;
    dds::SampleInfo info;
    for (std::string bytes; reader->take_next_sample(&bytes, &info) == ReturnCode_t::RETCODE_OK;) {
      if (info.valid_data) messages.push_back(bytes);
    }
    return messages;
  };
}

bool FastDdsPeer::has_seen(const std::string& type, const std::string& user_data) const {
  const std::lock_guard lock(state_->mutex);
  return state_->seen.contains({dds_type_of(type), user_data});
}

}  // namespace wayfield::ros2
