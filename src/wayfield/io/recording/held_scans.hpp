#pragma once

#include <deque>

#include "wayfield/io/recording/bag_message.hpp"
#include "wayfield/io/recording/recording_file.hpp"

namespace wayfield {

/// The laser scans of a compressed bag, kept from its first reading. Unpacking can take thirty times as long
/// as all else, and this spares the second.
class HeldScans {
 public:
  static constexpr std::size_t kMaxBytes = 100'000'000;

  /// Is told of each message that a sink is asked about, and answers whether to `add` it.
  bool wants(const Channel& channel);
  void add(const Channel& channel, std::int64_t received_ns, std::string_view bytes);
  void give_up();

  [[nodiscard]] bool has_all() const { return has_all_; }
  /// As a reading would, but with a blank channel for each message of another kind.
  void replay(MessageSink& sink, const Progress& progress) const;

 private:
  struct Scan {
    std::int64_t others_before = 0;
    Channel channel;
    std::int64_t received_ns = 0;
    std::string bytes;
  };

  std::deque<Scan> scans_;
  std::int64_t others_ = 0;
  std::size_t bytes_ = 0;
  bool has_all_ = true;
};

}  // namespace wayfield
