#pragma once

#include "mastaba/sim/geometry.hpp"

// Integer maths that gives the same bits on every compiler. Every argument is allowed, and results saturate.
// Angles are in degrees: 0 points along x and 90 along y, which is clockwise on the screen. Mirrored
// arguments give exactly mirrored results. Errors are in raw units, of 1/4096.

namespace mastaba::math {

// Rounded to the nearest. A negative value gives zero.
Fixed sqrt(Fixed value);

// Within 0.51 units, and exact at right angles.
Fixed sin(Fixed degrees);
Fixed cos(Fixed degrees);
// The vector of length 1 at this angle.
Vec2 direction(Fixed degrees);

// From -180 to 180, within 0.51 units, and exact at multiples of 45. No direction gives zero.
Fixed atan2(Fixed y, Fixed x);
Fixed angle_of(Vec2 v);
// The same direction, above -180 and up to 180. So wrapped(to - from) is the shortest turn.
Fixed wrapped(Fixed degrees);

// Rounded to the nearest. They saturate once the lengths multiply to 524,288, as two of 725 px do.
Fixed dot(Vec2 a, Vec2 b);
// Positive when `b` lies clockwise of `a` on the screen.
Fixed cross(Vec2 a, Vec2 b);

// The errors of the rest hold for each coordinate of vectors up to 16,384 px long, and stay under 32 beyond.

// Within 1 unit, and exact at right angles.
Vec2 rotated(Vec2 v, Fixed degrees);
// `v` bounced off a surface, within 2 units. The normal may have any length, and zero changes nothing.
Vec2 reflected(Vec2 v, Vec2 normal);
// `v`, shortened if need be. Within 2 units, and never longer than `max_length`, which is zero if negative.
Vec2 clamped(Vec2 v, Fixed max_length);
// `value` moved straight toward `target` by at most `step`, within 2 units. It arrives exactly.
Vec2 approach(Vec2 value, Vec2 target, Fixed step);

}  // namespace mastaba::math
