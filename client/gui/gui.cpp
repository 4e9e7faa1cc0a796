#include "client/gui/gui.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "client/drawing/view_fit.hpp"
#include "client/gui/extra_glyphs.hpp"
#include "client/gui/gui_colours.hpp"

namespace mastaba {

namespace {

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
  paint(for_imgui(colours::night.faded(0.91)),
        {ImGuiCol_WindowBg, ImGuiCol_PopupBg, ImGuiCol_TitleBgCollapsed});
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

GuiFont add_gui_font(float size_px, const ImWchar* ranges) {
  const std::string_view bytes = built_in_font();
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.OversampleH = 1;
  config.PixelSnapH = true;
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): it only reads.
  char* const data = const_cast<char*>(bytes.data());
  const float whole_px = std::round(size_px);
  return {ImGui::GetIO().Fonts->AddFontFromMemoryTTF(data, static_cast<int>(bytes.size()), whole_px, &config,
                                                     ranges),
          whole_px};
}

}  // namespace

Gui::Context::Context() {
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = io.LogFilename = nullptr;
  io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
}

Gui::Context::~Context() { ImGui::DestroyContext(); }

Gui::Gui(SDL_Renderer& renderer, Point view_size)
    : renderer_(renderer),
      view_size_(view_size),
      input_(*SDL_RenderGetWindow(&renderer)),
      extra_glyphs_(std::make_unique<ExtraGlyphs>()) {}

Gui::~Gui() = default;

void Gui::need_letters(std::string_view text) { extra_glyphs_->need(text); }

float Gui::height_in_window(float view_px) const {
  const Rect area = ViewFit(view_size_, window_size_).area;
  const double scale = ViewFit(standard_view, {area.width, area.height}).scale;
  return static_cast<float>(std::round(area.y + view_px * scale));
}

void Gui::rescale(float scale) {
  // Latin, Greek, Cyrillic, punctuation, arrows and shapes.
  static constexpr std::array<ImWchar, 15> letters{0x20,   0x24F,  0x370,  0x4FF,  0x1E00,
                                                   0x1EFF, 0x2010, 0x2027, 0x2190, 0x2193,
                                                   0x25B2, 0x25CF, 0xFFFD, 0xFFFD, 0};
  scale_ = scale;
  ImGui::GetStyle() = gui_style(scale);
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  atlas.Clear();
  const GuiFont small_font = add_gui_font(std::max(std::min(12.0F, 10 * scale), 8 * scale), letters.data());
  const GuiFont menu_font = add_gui_font(11 * scale, letters.data());
  menu_font_ = menu_font.font;
  heading_font_ = add_gui_font(19 * scale, atlas.GetGlyphRangesDefault()).font;
  extra_glyphs_->build_atlas(std::array{small_font, menu_font});
  unsigned char* pixels = nullptr;
  Point size;
  atlas.GetTexDataAsRGBA32(&pixels, &size.x, &size.y);
  // The glyphs are white, so the order of the colours does not matter.
  glyphs_.reset(
      made(SDL_CreateTexture(&renderer_, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC, size.x, size.y),
           "make a texture"));
  SDL_UpdateTexture(glyphs_.get(), nullptr, pixels, size.x * 4);
  SDL_SetTextureBlendMode(glyphs_.get(), SDL_BLENDMODE_BLEND);
  atlas.ClearTexData();
}

void Gui::begin_frame(Time now) {
  ImGuiIO& io = ImGui::GetIO();
  SDL_GetRendererOutputSize(&renderer_, &window_size_.x, &window_size_.y);
  io.DisplaySize = {static_cast<float>(window_size_.x), static_cast<float>(window_size_.y)};
  // The scale moves in quarters, so that dragging the window's edge seldom redraws the glyphs.
  const auto quarters = static_cast<int>(4 * ViewFit(legible_view(window_size_), window_size_).scale);
  const float scale = static_cast<float>(std::clamp(quarters, 2, 32)) / 4;
  if (scale != scale_ || extra_glyphs_->needs_new_atlas()) rescale(scale);

  input_.begin_frame(now);
  ImGui::NewFrame();
}

void Gui::draw() {
  ImGui::Render();
  input_.end_frame();

  // Debian's library lacks ImGui's own backend for SDL_Renderer.
  SDL_RenderSetViewport(&renderer_, nullptr);
  SDL_SetRenderDrawBlendMode(&renderer_, SDL_BLENDMODE_BLEND);
  const ImDrawData& frame = *ImGui::GetDrawData();
  for (int index = 0; index < frame.CmdListsCount; ++index) {
    const ImDrawList* list = frame.CmdLists[index];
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
