#pragma once

#include <array>

#include "wayfield/io/colour.hpp"

/// What pages and pictures share.
namespace wayfield::palette {

/// In the order of Occupancy. They differ in lightness too, for readers who confuse hues.
inline constexpr std::array<Colour, 4> kCells{
    {{253, 252, 248}, {205, 211, 218}, {43, 52, 64}, {236, 164, 76}}};
inline constexpr Colour kOffMap{232, 235, 239};
inline constexpr Colour kRoute{23, 102, 216};
inline constexpr Colour kStart{16, 138, 84};
inline constexpr Colour kGoal{134, 55, 196};
inline constexpr Colour kAlarm{212, 38, 30};
inline constexpr Colour kUnmapped{158, 74, 22};
inline constexpr Colour kAbsent{226, 214, 190};
inline constexpr Colour kScan{232, 62, 140};
inline constexpr Colour kArc{0, 176, 80};
inline constexpr Colour kMover{0, 133, 150};
inline constexpr Colour kOdometry{176, 112, 56};
inline constexpr Colour kLoop{24, 178, 110};
inline constexpr Colour kParticle{160, 60, 220};
inline constexpr Colour kUnsure{240, 150, 0};
inline constexpr Colour kWhite{255, 255, 255};

}  // namespace wayfield::palette
