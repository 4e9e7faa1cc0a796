#include "client/gui.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "client/gui_colours.hpp"
#include "client/gui_letters.hpp"
#include "mastaba/sim/embedded_file.hpp"

namespace mastaba {

std::span<const EmbeddedFile> font_files();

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

ImGuiStyle gui_style(float scale) {
  using namespace gui_colours;
  ImGuiStyle style;
  // Square and unsmoothed suits pixel art, and is what a software renderer draws fast.
  style.AntiAliasedFill = style.AntiAliasedLines = false;
  style.ScrollbarRounding = style.TabRounding = 0;
  const auto paint = [&](ImU32 colour, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(colour);
  };
  paint(linen, {ImGuiCol_Text});
  paint(dust, {ImGuiCol_TextDisabled});
  paint(with_alpha(night, 232), {ImGuiCol_WindowBg, ImGuiCol_PopupBg, ImGuiCol_TitleBgCollapsed});
  paint(dusk, {ImGuiCol_FrameBg, ImGuiCol_TitleBg, ImGuiCol_ScrollbarBg, ImGuiCol_Tab});
  paint(deep_lapis, {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_TitleBgActive, ImGuiCol_Button,
                     ImGuiCol_Header});
  paint(lapis, {ImGuiCol_ButtonHovered, ImGuiCol_ButtonActive, ImGuiCol_HeaderHovered, ImGuiCol_HeaderActive,
                ImGuiCol_TextSelectedBg, ImGuiCol_TabHovered, ImGuiCol_TabActive});
  paint(sandstone, {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_ScrollbarGrab, ImGuiCol_SliderGrab});
  paint(gold, {ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive, ImGuiCol_ScrollbarGrabHovered,
               ImGuiCol_ScrollbarGrabActive, ImGuiCol_PlotLines, ImGuiCol_PlotHistogram});
  style.ScaleAllSizes(std::max(1.0F, scale / 2));
  return style;
}

ImFont* add_gui_font(float size_px, const ImWchar* ranges) {
  const std::string_view bytes = font_files().front().bytes;
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.OversampleH = 1;
  config.PixelSnapH = true;
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): it only reads.
  return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(
      const_cast<char*>(bytes.data()), static_cast<int>(bytes.size()), std::round(size_px), &config, ranges);
}

}  // namespace

Gui::Gui(SDL_Renderer& renderer) : renderer_(renderer), letters_(std::make_unique<GuiLetters>()) {
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = io.LogFilename = nullptr;
  io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
  for (const auto& [key, scancode] : editing_keys) io.KeyMap[key] = scancode;
  io.SetClipboardTextFn = [](void* /*user*/, const char* text) { SDL_SetClipboardText(text); };
  io.GetClipboardTextFn = [](void* /*user*/) -> const char* {
    static SdlPointer<char, SDL_free> text;
    text.reset(SDL_GetClipboardText());
    return text.get();
  };
}

Gui::~Gui() { ImGui::DestroyContext(); }

void Gui::need_letters(std::string_view text) { letters_->need(text); }

void Gui::rescale(float scale) {
  // Latin, Greek, Cyrillic, punctuation, arrows and shapes.
  static constexpr std::array<ImWchar, 15> letters{0x20,   0x24F,  0x370,  0x4FF,  0x1E00,
                                                   0x1EFF, 0x2010, 0x2027, 0x2190, 0x2193,
                                                   0x25B2, 0x25CF, 0xFFFD, 0xFFFD, 0};
  scale_ = scale;
  ImGui::GetStyle() = gui_style(scale);
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  atlas.Clear();
  ImFont* const small_font = add_gui_font(std::max(12.0F, 8 * scale), letters.data());
  menu_font_ = add_gui_font(11 * scale, letters.data());
  heading_font_ = add_gui_font(19 * scale, atlas.GetGlyphRangesDefault());
  letters_->build_atlas(std::array{small_font, menu_font_});
  unsigned char* pixels = nullptr;
  Point size;
  atlas.GetTexDataAsRGBA32(&pixels, &size.x, &size.y);
  // White, so the order of the colours does not matter.
  glyphs_.reset(
      made(SDL_CreateTexture(&renderer_, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC, size.x, size.y),
           "make a texture"));
  SDL_UpdateTexture(glyphs_.get(), nullptr, pixels, size.x * 4);
  SDL_SetTextureBlendMode(glyphs_.get(), SDL_BLENDMODE_BLEND);
  atlas.ClearTexData();
}

bool Gui::takes(const SDL_Event& event) const {
  if (busy_frames_ > 0) return false;
  const bool presses = event.type == SDL_MOUSEBUTTONDOWN ||
                       (event.type == SDL_KEYDOWN && menu_key_of(event.key) != SDL_SCANCODE_UNKNOWN);
  return !presses || ImGui::GetIO().InputQueueCharacters.empty();
}

void Gui::handle_mouse(const SDL_Event& event) {
  ImGuiIO& io = ImGui::GetIO();
  if (event.type == SDL_MOUSEMOTION) {
    int width = 1;
    SDL_GetWindowSize(SDL_RenderGetWindow(&renderer_), &width, nullptr);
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
void Gui::press(SDL_Scancode key, bool on_pad) {
  if (key == SDL_SCANCODE_UNKNOWN) return;
  ImGui::GetIO().KeysDown[key] = true;
  pad_in_use_ = on_pad;
  busy_frames_ = 2;
}

void Gui::hold_direction(SDL_Scancode key) {
  held_direction_ = key;
  repeat_at_ms_ = SDL_GetTicks64() + first_repeat_ms;
  press(key, true);
}

void Gui::handle_stick(const SDL_ControllerAxisEvent& motion) {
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

void Gui::handle_keys(const SDL_Event& event) {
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

void Gui::begin_frame() {
  ImGuiIO& io = ImGui::GetIO();
  Point window;
  SDL_GetRendererOutputSize(&renderer_, &window.x, &window.y);
  io.DisplaySize = {static_cast<float>(window.x), static_cast<float>(window.y)};
  // In quarters, so that dragging the window's edge seldom redraws the glyphs.
  const int quarters = std::min(4 * window.x / layout_size.x, 4 * window.y / layout_size.y);
  const float scale = static_cast<float>(std::clamp(quarters, 2, 32)) / 4;
  if (scale != scale_ || letters_->has_news()) rescale(scale);

  const std::uint64_t now_ms = SDL_GetTicks64();
  io.DeltaTime = static_cast<float>(std::clamp<std::uint64_t>(now_ms - frame_began_ms_, 1, 100)) / 1000;
  frame_began_ms_ = now_ms;
  if (held_direction_ != SDL_SCANCODE_UNKNOWN && busy_frames_ == 0 && now_ms >= repeat_at_ms_) {
    press(held_direction_, true);
    busy_frames_ = 1;  // so that the button's release is heard
    repeat_at_ms_ = now_ms + repeat_ms;
  }
  ImGui::NewFrame();
}

void Gui::draw() {
  ImGui::Render();
  std::ranges::fill(ImGui::GetIO().KeysDown, false);
  busy_frames_ = std::max(0, busy_frames_ - 1);

  SDL_RenderSetViewport(&renderer_, nullptr);
  SDL_SetRenderDrawBlendMode(&renderer_, SDL_BLENDMODE_BLEND);
  const ImDrawData& frame = *ImGui::GetDrawData();
  for (const ImDrawList* list : std::span(frame.CmdLists, frame.CmdListsCount)) {
    for (const ImDrawCmd& command : list->CmdBuffer) {
      const ImVec4& edges = command.ClipRect;
      const SDL_Rect clip{static_cast<int>(edges.x), static_cast<int>(edges.y),
                          static_cast<int>(edges.z - edges.x), static_cast<int>(edges.w - edges.y)};
      if (clip.w <= 0 || clip.h <= 0 || command.ElemCount == 0) continue;
      SDL_RenderSetClipRect(&renderer_, &clip);
      const ImDrawVert& first = list->VtxBuffer.Data[command.VtxOffset];
      constexpr int stride = sizeof(ImDrawVert);
      SDL_RenderGeometryRaw(
          &renderer_, glyphs_.get(), &first.pos.x, stride, reinterpret_cast<const SDL_Color*>(&first.col),
          stride, &first.uv.x, stride, list->VtxBuffer.Size - static_cast<int>(command.VtxOffset),
          list->IdxBuffer.Data + command.IdxOffset, static_cast<int>(command.ElemCount), sizeof(ImDrawIdx));
    }
  }
  SDL_RenderSetClipRect(&renderer_, nullptr);
}

}  // namespace mastaba
