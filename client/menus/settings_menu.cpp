#include "client/menus/screens.hpp"

namespace mastaba {
namespace {

class SettingsMenu final : public MenuScreen {
 public:
  using MenuScreen::MenuScreen;

  void show() override {
    MenuScreen::show();
    if (!closed()) return;
    const std::string before = shell().settings_file.problem();
    shell().save_settings();
    const std::string& problem = shell().settings_file.problem();
    if (problem.empty() || problem == before) return;
    shell().open(make_notice(shell(), "Settings not saved", problem,
                             "They last until you quit. Mend or delete the file, or let it be written."));
  }

 private:
  Panel panel() const override { return {.heading = "Settings", .width_px = 360}; }

  void rows() override {
    Settings& settings = shell().settings();
    menu().note(as_sentence(shell().settings_file.problem()), Menu::Tone::Alarm);
    name_row();
    if (menu().button("Controls")) shell().open(make_controls_menu(shell()));
    menu().hint("Choose your own keys and buttons");

    menu().section(shell().audio.has_device() ? "Sound" : "Sound (no audio device was found)");
    bool changed = menu().percent("Volume", settings.volumes.master_percent);
    changed |= menu().percent("Effects", settings.volumes.effects_percent);
    if (shell().audio.has_music()) changed |= menu().percent("Music", settings.volumes.music_percent);
    changed |= menu().percent("Menus and chat", settings.volumes.interface_percent);

    menu().section("Picture");
    changed |= menu().toggle("Full screen", settings.full_screen);
    menu().hint("F11 does this anywhere");
    menu().toggle("Screen shake", settings.shake);
    menu().toggle("Flashes", settings.flashes);
    menu().hint("Off: nothing flashes or blinks");
    if (changed) shell().apply_settings();
  }

  void name_row() {
    std::string name = shell().player_name();
    menu().text("Name", name, Settings::max_name_bytes);
    menu().hint("What others see, from your next match on");
    if (name == shell().player_name()) return;
    shell().plan.name.reset();
    shell().settings().name = name;
  }
};

}  // namespace

std::unique_ptr<Screen> make_settings_menu(Shell& shell) { return std::make_unique<SettingsMenu>(shell); }

}  // namespace mastaba
