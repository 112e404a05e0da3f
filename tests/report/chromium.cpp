#include "report/chromium.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "wayfield/core/error.hpp"

namespace wayfield {
namespace {

constexpr timeval kPatience{.tv_sec = 120, .tv_usec = 0};

std::vector<std::string> command_line(const TempFolder& folder) {
  const char* program = std::getenv("WAYFIELD_CHROMIUM");
  std::vector<std::string> words{program ? program : "chromium",
                                 "--headless",
                                 "--remote-debugging-pipe",
                                 "--user-data-dir=" + (folder / "profile").string(),
                                 "--disable-gpu",
                                 "--disable-dev-shm-usage",
                                 "--no-first-run",
                                 "--disable-background-networking",
                                 "--disable-component-update",
                                 "--disable-quic",
                                 "--disable-sync",
                                 "--host-resolver-rules=MAP * ~NOTFOUND"};
  if (geteuid() == 0) words.emplace_back("--no-sandbox");  // It refuses to start as root otherwise.
  return words;
}

}  // namespace

Chromium::Chromium() {
  std::array<int, 2> ends{};
  WAYFIELD_ASSERT(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0);
  socket_ = ends[0];
  setsockopt(socket_, SOL_SOCKET, SO_RCVTIMEO, &kPatience, sizeof(kPatience));

  // The browser reads from descriptor 3 and writes to 4.
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  for (const int descriptor : {3, 4}) posix_spawn_file_actions_adddup2(&files, ends[1], descriptor);
  posix_spawn_file_actions_addopen(&files, STDERR_FILENO, (folder_ / "log").c_str(), O_WRONLY | O_CREAT,
                                   0600);
  posix_spawn_file_actions_adddup2(&files, STDERR_FILENO, STDOUT_FILENO);

  std::vector<std::string> words = command_line(folder_);
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  const int error = posix_spawnp(&process_, arguments[0], &files, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&files);
  close(ends[1]);
  if (error != 0) {
    close(socket_);
    throw std::runtime_error("cannot start " + words[0] +
                             "; install Chromium, or name it in WAYFIELD_CHROMIUM");
  }
}

Chromium::~Chromium() {
  close(socket_);
  kill(process_, SIGTERM);
  waitpid(process_, nullptr, 0);
}

void Chromium::send(const nlohmann::json& message) const {
  const std::string text = message.dump();
  // The final zero ends the message. A failure shows when no answer comes.
  ::send(socket_, text.c_str(), text.size() + 1, MSG_NOSIGNAL);
}

nlohmann::json Chromium::receive() {
  std::array<char, 1 << 16> buffer{};
  while (unread_.find('\0') == std::string::npos) {
    const ssize_t count = recv(socket_, buffer.data(), buffer.size(), 0);
    if (count <= 0) {
      throw std::runtime_error("Chromium does not answer. It wrote:\n" + content_of(folder_ / "log"));
    }
    unread_.append(buffer.data(), count);
  }
  const std::size_t end = unread_.find('\0');
  nlohmann::json message = nlohmann::json::parse(unread_.substr(0, end));
  unread_.erase(0, end + 1);
  return message;
}

}  // namespace wayfield
