#pragma once

#include <sys/types.h>

#include <nlohmann/json.hpp>
#include <string>

#include "support/temp_folder.hpp"

namespace wayfield {

/// A headless Chromium with a profile of its own, spoken to in the DevTools protocol over a private socket.
/// It is the `chromium` on PATH, or the program that WAYFIELD_CHROMIUM names.
class Chromium {
 public:
  Chromium();
  Chromium(const Chromium&) = delete;
  Chromium& operator=(const Chromium&) = delete;
  ~Chromium();

  void send(const nlohmann::json& message) const;
  /// Throws if the browser has died or hangs.
  nlohmann::json receive();

 private:
  TempFolder folder_;
  pid_t process_ = 0;
  int socket_ = -1;
  std::string unread_;
};

}  // namespace wayfield
