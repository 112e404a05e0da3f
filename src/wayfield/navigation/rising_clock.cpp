#include "wayfield/navigation/rising_clock.hpp"

namespace wayfield {

double RisingClock::read(double reading) {
  constexpr double kRecent = 2;  // s
  const double last = last_reading_ + offset_;
  if (step_back_ && last > step_back_->time + kRecent) step_back_.reset();
  if (reading < last_reading_) {
    step_back_ = {last, last_reading_ - reading, offset_};
    offset_ = last + period_ - reading;
  } else if (step_back_ && reading - last_reading_ >= step_back_->size) {
    // The low readings were mistakes, so this is no leap forward.
    offset_ = std::max(step_back_->offset_before, last + period_ - reading);
    step_back_.reset();
  }
  last_reading_ = reading;
  return reading + offset_;
}

double RisingClock::stamp_of(double reading) const {
  const double stamp = reading + offset_;
  if (!step_back_) return stamp;
  // A scan that was on its way has a stamp from before the step.
  const double earlier = reading + step_back_->offset_before;
  const double now = last_reading_ + offset_;
  return std::abs(earlier - now) < std::abs(stamp - now) ? earlier : stamp;
}

}  // namespace wayfield
