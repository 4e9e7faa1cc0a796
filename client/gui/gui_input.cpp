#include "client/gui/gui_input.hpp"

#include <imgui.h>

#include <array>

#include "client/sdl.hpp"

namespace mastaba {
namespace {

constexpr std::uint64_t first_repeat_ms = 400;
constexpr std::uint64_t repeat_ms = 90;
constexpr int stick_press_tilt = 20'000;
constexpr int stick_release_tilt = 12'000;

constexpr std::array<std::pair<ImGuiKey, SDL_Scancode>, 17> editing_keys{{
    {ImGuiKey_LeftArrow, SDL_SCANCODE_LEFT},
    {ImGuiKey_RightArrow, SDL_SCANCODE_RIGHT},
    {ImGuiKey_UpArrow, SDL_SCANCODE_UP},
    {ImGuiKey_DownArrow, SDL_SCANCODE_DOWN},
    {ImGuiKey_PageUp, SDL_SCANCODE_PAGEUP},
    {ImGuiKey_PageDown, SDL_SCANCODE_PAGEDOWN},
    {ImGuiKey_Home, SDL_SCANCODE_HOME},
    {ImGuiKey_End, SDL_SCANCODE_END},
    {ImGuiKey_Delete, SDL_SCANCODE_DELETE},
    {ImGuiKey_Backspace, SDL_SCANCODE_BACKSPACE},
    {ImGuiKey_Enter, SDL_SCANCODE_RETURN},
    {ImGuiKey_Escape, SDL_SCANCODE_ESCAPE},
    {ImGuiKey_A, SDL_SCANCODE_A},
    {ImGuiKey_C, SDL_SCANCODE_C},
    {ImGuiKey_V, SDL_SCANCODE_V},
    {ImGuiKey_X, SDL_SCANCODE_X},
    {ImGuiKey_Z, SDL_SCANCODE_Z},
}};

SDL_Scancode menu_key_of(const SDL_KeyboardEvent& event) {
  const SDL_Keysym& key = event.keysym;
  // Shortcuts such as Ctrl+V go by the layout's letters.
  if ((key.mod & KMOD_CTRL) != 0 && key.sym >= SDLK_a && key.sym <= SDLK_z)
    return static_cast<SDL_Scancode>(SDL_SCANCODE_A + key.sym - SDLK_a);
  const SDL_Scancode code = key.scancode == SDL_SCANCODE_KP_ENTER ? SDL_SCANCODE_RETURN : key.scancode;
  if (code == SDL_SCANCODE_RETURN || code == SDL_SCANCODE_ESCAPE || code == SDL_SCANCODE_SPACE)
    return event.repeat == 0 ? code : SDL_SCANCODE_UNKNOWN;
  const bool edits = code == SDL_SCANCODE_BACKSPACE || code == SDL_SCANCODE_TAB ||
                     (code >= SDL_SCANCODE_HOME && code <= SDL_SCANCODE_UP);
  return edits ? code : SDL_SCANCODE_UNKNOWN;
}

SDL_Scancode menu_key_of_button(int button) {
  switch (button) {
    case SDL_CONTROLLER_BUTTON_DPAD_UP:
      return SDL_SCANCODE_UP;
    case SDL_CONTROLLER_BUTTON_DPAD_DOWN:
      return SDL_SCANCODE_DOWN;
    case SDL_CONTROLLER_BUTTON_DPAD_LEFT:
      return SDL_SCANCODE_LEFT;
    case SDL_CONTROLLER_BUTTON_DPAD_RIGHT:
      return SDL_SCANCODE_RIGHT;
    case SDL_CONTROLLER_BUTTON_A:
      return SDL_SCANCODE_RETURN;
    case SDL_CONTROLLER_BUTTON_B:
    case SDL_CONTROLLER_BUTTON_START:
      return SDL_SCANCODE_ESCAPE;
    case SDL_CONTROLLER_BUTTON_X:
      return SDL_SCANCODE_BACKSPACE;
    default:
      return SDL_SCANCODE_UNKNOWN;
  }
}

}  // namespace

GuiInput::GuiInput(SDL_Window& window) : window_(window) {
  ImGuiIO& io = ImGui::GetIO();
  for (const auto& [key, scancode] : editing_keys) io.KeyMap[key] = scancode;
  io.SetClipboardTextFn = [](void* /*user*/, const char* text) { SDL_SetClipboardText(text); };
  io.GetClipboardTextFn = [](void* /*user*/) -> const char* {
    static SdlPointer<char, SDL_free> text;
    text.reset(SDL_GetClipboardText());
    return text.get();
  };
}

bool GuiInput::takes(const SDL_Event& event) const {
  if (busy_frames_ > 0) return false;
  const bool presses = event.type == SDL_MOUSEBUTTONDOWN ||
                       (event.type == SDL_KEYDOWN && menu_key_of(event.key) != SDL_SCANCODE_UNKNOWN);
  return !presses || ImGui::GetIO().InputQueueCharacters.empty();
}

void GuiInput::handle_mouse(const SDL_Event& event) {
  ImGuiIO& io = ImGui::GetIO();
  if (event.type == SDL_MOUSEMOTION) {
    int width = 1;
    SDL_GetWindowSize(&window_, &width, nullptr);
    const float density = io.DisplaySize.x / static_cast<float>(width);
    io.MousePos = {static_cast<float>(event.motion.x) * density,
                   static_cast<float>(event.motion.y) * density};
  } else if (event.type == SDL_MOUSEWHEEL) {
    io.MouseWheel += static_cast<float>(event.wheel.y);
  } else if ((event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) &&
             event.button.button == SDL_BUTTON_LEFT) {
    io.MouseDown[ImGuiMouseButton_Left] = event.type == SDL_MOUSEBUTTONDOWN;
    pad_in_use_ = false;
    busy_frames_ = 1;
  }
}

// The key is down for one frame and up for the next, however long it is really held.
void GuiInput::press(SDL_Scancode key, bool on_pad) {
  if (key == SDL_SCANCODE_UNKNOWN) return;
  ImGui::GetIO().KeysDown[key] = true;
  pad_in_use_ = on_pad;
  busy_frames_ = 2;
}

void GuiInput::hold_direction(SDL_Scancode key) {
  held_direction_ = key;
  repeat_at_ms_ = SDL_GetTicks64() + first_repeat_ms;
  press(key, true);
}

void GuiInput::handle_stick(const SDL_ControllerAxisEvent& motion) {
  if (motion.axis != SDL_CONTROLLER_AXIS_LEFTX && motion.axis != SDL_CONTROLLER_AXIS_LEFTY) return;
  const bool across = motion.axis == SDL_CONTROLLER_AXIS_LEFTX;
  const SDL_Scancode less = across ? SDL_SCANCODE_LEFT : SDL_SCANCODE_UP;
  const SDL_Scancode more = across ? SDL_SCANCODE_RIGHT : SDL_SCANCODE_DOWN;
  if ((stick_direction_ == less && motion.value > -stick_release_tilt) ||
      (stick_direction_ == more && motion.value < stick_release_tilt)) {
    release_keys();
  }
  if (stick_direction_ != SDL_SCANCODE_UNKNOWN || std::abs(motion.value) < stick_press_tilt) return;
  stick_direction_ = motion.value < 0 ? less : more;
  hold_direction(stick_direction_);
}

void GuiInput::handle_keys(const SDL_Event& event) {
  ImGuiIO& io = ImGui::GetIO();
  if (event.type == SDL_TEXTINPUT) {
    io.AddInputCharactersUTF8(event.text.text);
    pad_in_use_ = false;
  } else if (event.type == SDL_KEYDOWN) {
    const SDL_Keysym& key = event.key.keysym;
    // Repeats must not pile up when frames are slow.
    if (event.key.repeat != 0 && SDL_GetTicks() - event.key.timestamp > repeat_ms) return;
    io.KeyShift = (key.mod & KMOD_SHIFT) != 0;
    io.KeyCtrl = (key.mod & KMOD_CTRL) != 0;
    press(menu_key_of(event.key), false);
  } else if (event.type == SDL_CONTROLLERBUTTONDOWN) {
    const int button = event.cbutton.button;
    if (button >= SDL_CONTROLLER_BUTTON_DPAD_UP && button <= SDL_CONTROLLER_BUTTON_DPAD_RIGHT) {
      hold_direction(menu_key_of_button(button));
    } else {
      release_keys();
      press(menu_key_of_button(button), true);
    }
  } else if (event.type == SDL_CONTROLLERAXISMOTION) {
    handle_stick(event.caxis);
  } else if (event.type == SDL_CONTROLLERBUTTONUP || event.type == SDL_CONTROLLERDEVICEREMOVED) {
    held_direction_ = SDL_SCANCODE_UNKNOWN;
  }
}

void GuiInput::begin_frame() {
  ImGuiIO& io = ImGui::GetIO();
  const std::uint64_t now_ms = SDL_GetTicks64();
  io.DeltaTime = static_cast<float>(std::clamp<std::uint64_t>(now_ms - frame_began_ms_, 1, 100)) / 1000;
  frame_began_ms_ = now_ms;
  if (held_direction_ != SDL_SCANCODE_UNKNOWN && busy_frames_ == 0 && now_ms >= repeat_at_ms_) {
    press(held_direction_, true);
    busy_frames_ = 1;  // so that the button's release is heard
    repeat_at_ms_ = now_ms + repeat_ms;
  }
}

void GuiInput::end_frame() {
  std::ranges::fill(ImGui::GetIO().KeysDown, false);
  busy_frames_ = std::max(0, busy_frames_ - 1);
}

}  // namespace mastaba
