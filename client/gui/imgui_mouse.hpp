#pragma once

#include <imgui.h>

// Tells Dear ImGui of the mouse, which is all the input that it gets. Version 1.87 replaced the fields that
// take it with a queue of events. Nothing else in the client depends on ImGui's version.

namespace mastaba::imgui_mouse {

#if IMGUI_VERSION_NUM >= 18700

// GuiInput spreads clicks over frames itself.
inline void prepare() { ImGui::GetIO().ConfigInputTrickleEventQueue = false; }
inline void move(ImVec2 place) { ImGui::GetIO().AddMousePosEvent(place.x, place.y); }
inline void set_button(bool down) { ImGui::GetIO().AddMouseButtonEvent(ImGuiMouseButton_Left, down); }
inline void turn_wheel(float steps) { ImGui::GetIO().AddMouseWheelEvent(0, steps); }

#else

inline void prepare() {}
inline void move(ImVec2 place) { ImGui::GetIO().MousePos = place; }
inline void set_button(bool down) { ImGui::GetIO().MouseDown[ImGuiMouseButton_Left] = down; }
inline void turn_wheel(float steps) { ImGui::GetIO().MouseWheel += steps; }

#endif

}  // namespace mastaba::imgui_mouse
