#include "tests/client/window_in_memory.hpp"

#include <imgui.h>

#include <cstdlib>
#include <map>

#include "client/gui/gui_colours.hpp"
#include "client/lettering/text_runs.hpp"
#include "tests/client/poll_until.hpp"
#include "text/utf8.hpp"

namespace mastaba::test {

void WindowInMemory::open_window(const Game& game, Point size, Presenter* other) {
  setenv("SDL_VIDEODRIVER", "dummy", 1);
  setenv("SDL_AUDIODRIVER", "dummy", 1);
  shell.emplace(game, system.emplace(game, bots, home.path()), other != nullptr ? *other : presenter,
                RunPlan{.report = [this](const std::string& line) { reported.push_back(line); }});
  SDL_Window* window = SDL_RenderGetWindow(&shell->window.renderer());
  SDL_SetWindowMinimumSize(window, 1, 1);  // as a tiling window manager takes it
  SDL_SetWindowSize(window, size.x, size.y);
}

void WindowInMemory::start(std::unique_ptr<Screen> first) {
  app.emplace(*shell, std::move(first));
  running = true;
  settle();
}

void WindowInMemory::frame() {
  now += frame_length;
  in_each_frame();
  if (running) running = app->frame(now);
  SDL_RenderFlush(&shell->window.renderer());
}

void WindowInMemory::settle() {
  // A new screen holds events back, and its panel is measured, placed and scrolled in turn.
  constexpr int quiet_frames = 5;
  for (int quiet = 0; running && quiet < quiet_frames; ++quiet) {
    if (SDL_HasEvents(SDL_QUIT, SDL_CONTROLLERBUTTONUP) == SDL_TRUE || shell->restacking()) quiet = 0;
    frame();
  }
}

bool WindowInMemory::eventually(const std::function<bool()>& condition) {
  return poll_until([&] {
    frame();
    return condition();
  });
}

bool WindowInMemory::eventually_shows(std::string_view text) {
  const bool shown = eventually([&] { return static_cast<bool>(shows(text)); });
  settle();
  EXPECT_TRUE(shows(text));
  return shown;
}

void WindowInMemory::push(SDL_Event event) {
  SDL_PushEvent(&event);
  settle();
}

void WindowInMemory::press(std::initializer_list<SDL_Scancode> keys) {
  for (const SDL_Scancode key : keys) {
    for (const SDL_EventType type : {SDL_KEYDOWN, SDL_KEYUP}) {
      SDL_Event event{.key = {.type = type, .keysym = {.scancode = key}}};
      SDL_PushEvent(&event);
    }
  }
  settle();
}

void WindowInMemory::type(std::string_view text) {
  SDL_Event event{.text = {.type = SDL_TEXTINPUT}};
  text.copy(event.text.text, sizeof event.text.text - 1);
  push(event);
}

void WindowInMemory::close_window() {
  push({.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_CLOSE}});
}

// A letter is a rectangle of six indices, and is known by the place in the atlas that its first corner names.
std::vector<DrawnLetter> WindowInMemory::letters() {
  std::map<std::pair<float, float>, char32_t> codes;
  for (const ImFont* font : ImGui::GetIO().Fonts->Fonts) {
    for (const ImFontGlyph& glyph : font->Glyphs) {
      if (glyph.Visible != 0) codes[{glyph.U0, glyph.V0}] = glyph.Codepoint;
    }
  }
  std::vector<DrawnLetter> drawn;
  const ImDrawData& frame = *ImGui::GetDrawData();
  for (int index = 0; index < frame.CmdListsCount; ++index) {
    const ImDrawList& list = *frame.CmdLists[index];
    for (const ImDrawCmd& command : list.CmdBuffer) {
      const auto vertex = [&](unsigned at) -> const ImDrawVert& {
        return list.VtxBuffer.Data[command.VtxOffset + list.IdxBuffer.Data[command.IdxOffset + at]];
      };
      for (unsigned at = 0; at < command.ElemCount; at += 3) {
        const ImVec2 low = vertex(at).pos;
        const ImVec2 high = vertex(at + 2).pos;
        const ImVec4 clip = command.ClipRect;
        const auto code = codes.find({vertex(at).uv.x, vertex(at).uv.y});
        const bool is_shadow = vertex(at).col == gui_colours::night;
        if (code == codes.end() || high.x <= low.x || is_shadow || high.y <= clip.y || low.y >= clip.w)
          continue;
        drawn.push_back({code->second,
                         {low.x, std::max(low.y, clip.y)},
                         {high.x, std::min(high.y, clip.w)},
                         low.x < clip.x || high.x > clip.z});
      }
    }
  }
  return drawn;
}

testing::AssertionResult WindowInMemory::shows(std::string_view text) {
  std::string wanted(text);
  std::erase_if(wanted, [](char letter) { return letter == ' ' || letter == '\n'; });
  std::string shown;
  for (const DrawnLetter& letter : letters()) append_utf8(shown, letter.code);
  return testing::AssertionResult(shown.find(wanted) != std::string::npos) << "the window shows " << shown;
}

std::vector<std::uint32_t> WindowInMemory::picture() {
  frame();
  SDL_Renderer* renderer = &shell->window.renderer();
  Point size;
  SDL_GetRendererOutputSize(renderer, &size.x, &size.y);
  std::vector<std::uint32_t> pixels(static_cast<std::size_t>(size.x) * size.y);
  SDL_RenderReadPixels(renderer, nullptr, SDL_PIXELFORMAT_ARGB8888, pixels.data(), 4 * size.x);
  for (std::uint32_t& pixel : pixels) pixel &= 0xFFFFFF;
  return pixels;
}

}  // namespace mastaba::test
