#pragma once

#include <csetjmp>
#include <string>

#include "wayfield/core/error.hpp"
#include "wayfield/io/input_file.hpp"

namespace wayfield {

/// Turns a failure in libpng or libjpeg into an InputError. Their error handlers must not return, and an
/// exception may not pass through C, so they jump back here first.
class DecoderTrap {
 public:
  explicit DecoderTrap(const InputFile& file) : file_(&file) {}

  /// `calls` must create nothing that has a destructor.
  template <typename Calls>
  void run(const Calls& calls) {
    if (setjmp(return_point_) != 0) refuse();
    calls();
  }

  [[noreturn]] void spring(const char* message) {
    message_ = message;
    std::longjmp(return_point_, 1);
  }

  [[noreturn]] void spring_at_end_of_file() {
    cut_ = true;
    spring("");
  }

 private:
  [[noreturn]] void refuse() const {
    if (cut_) file_->refuse_as_cut();
    throw InputError("the image cannot be decoded: " + message_);
  }

  const InputFile* file_;
  std::jmp_buf return_point_{};
  std::string message_;
  bool cut_ = false;
};

}  // namespace wayfield
