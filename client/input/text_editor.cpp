#include "client/input/text_editor.hpp"

#include <algorithm>
#include <utility>

#include "client/sdl.hpp"
#include "mastaba/sim/bounded.hpp"

namespace mastaba {
namespace {

bool begins_letter(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; }
bool is_control_byte(char byte) { return static_cast<unsigned char>(byte) < ' '; }

std::size_t next_letter(std::string_view text, std::size_t place) {
  if (place >= text.size()) return text.size();
  return std::find_if(text.begin() + place + 1, text.end(), begins_letter) - text.begin();
}

// A copied line often brings its line break along.
std::string as_one_line(std::string_view text, std::size_t max_bytes) {
  while (!text.empty() && is_control_byte(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_control_byte(text.back())) text.remove_suffix(1);
  std::string line(utf8_prefix(text, max_bytes));
  std::ranges::replace_if(line, is_control_byte, ' ');
  return line;
}

}  // namespace

TextEditor::TextEditor(std::string text, std::size_t max_bytes, bool secret)
    : state_{.text = std::move(text)}, max_bytes_(max_bytes), secret_(secret) {
  state_.cursor = state_.text.size();
}

void TextEditor::apply(const TextEdit& edit) {
  using enum TextEdit::Kind;
  const bool drops_selection = has_selection() && !edit.selects;
  switch (edit.kind) {
    case Type:
      composed_.clear();
      replace(selection_begin(), selection_end(), edit.text, typing_);
      break;
    case Compose:
      composed_ = as_one_line(edit.text, max_composed_bytes);
      break;
    case Left:
      move_to(drops_selection ? selection_begin() : step_left(edit.by_word), edit.selects);
      break;
    case Right:
      move_to(drops_selection ? selection_end() : step_right(edit.by_word), edit.selects);
      break;
    case Home:
    case End:
      move_to(edit.kind == Home ? 0 : state_.text.size(), edit.selects);
      break;
    case Backspace:
    case Delete:
      erase_toward(edit.kind == Backspace ? step_left(edit.by_word) : step_right(edit.by_word));
      break;
    case SelectAll:
      state_.anchor = 0;
      state_.cursor = state_.text.size();
      break;
    case Copy:
    case Cut:
      copy();
      if (edit.kind == Cut && !secret_) erase_toward(state_.cursor);
      break;
    case Paste:
      paste();
      break;
    case Undo:
      restore(undo_, redo_);
      break;
    case Redo:
      restore(redo_, undo_);
      break;
  }
  typing_ = edit.kind == Type;
}

void TextEditor::point_at(std::size_t place, bool selects) {
  if (!composed_.empty()) return;
  std::size_t byte = std::min(place, state_.text.size());
  if (secret_) {
    byte = 0;
    for (std::size_t star = 0; star < place; ++star) byte = next_letter(state_.text, byte);
  }
  move_to(byte, selects);
  typing_ = false;
}

TextEditor::View TextEditor::view() const {
  const std::string_view text = state_.text;
  const std::size_t begin = selection_begin();
  const std::size_t end = selection_end();
  View view{.text = shown(text.substr(0, begin)), .composing = !composed_.empty()};
  view.marked_begin = view.text.size();
  view.text += shown(view.composing ? std::string_view(composed_) : text.substr(begin, end - begin));
  view.marked_end = view.text.size();
  view.text += shown(text.substr(end));
  view.cursor = view.composing || state_.cursor == end ? view.marked_end : view.marked_begin;
  return view;
}

std::string TextEditor::shown(std::string_view text) const {
  return secret_ ? std::string(std::ranges::count_if(text, begins_letter), '*') : std::string(text);
}

std::size_t TextEditor::step_left(bool by_word) const {
  const std::string_view before = std::string_view(state_.text).substr(0, state_.cursor);
  if (before.empty()) return 0;
  if (!by_word) return utf8_prefix(before, before.size() - 1).size();
  const std::size_t space = before.rfind(' ', before.find_last_not_of(' '));
  return space == std::string_view::npos ? 0 : space + 1;
}

std::size_t TextEditor::step_right(bool by_word) const {
  if (!by_word) return next_letter(state_.text, state_.cursor);
  return std::min(state_.text.find(' ', state_.text.find_first_not_of(' ', state_.cursor)),
                  state_.text.size());
}

void TextEditor::move_to(std::size_t place, bool selects) {
  state_.cursor = place;
  if (!selects) state_.anchor = place;
}

void TextEditor::replace(std::size_t begin, std::size_t end, std::string_view text, bool joins_last_step) {
  const std::size_t kept_bytes = state_.text.size() - (end - begin);
  const std::string line = as_one_line(text, max_bytes_ - std::min(max_bytes_, kept_bytes));
  if (line.empty() && (begin == end || !text.empty())) return;
  if (!joins_last_step) undo_.push_back(state_);
  if (undo_.size() > max_undo_steps) undo_.pop_front();
  redo_.clear();
  state_.text.replace(begin, end - begin, line);
  move_to(begin + line.size(), false);
}

// Erases the selection, or without one what lies between the cursor and `place`.
void TextEditor::erase_toward(std::size_t place) {
  const std::size_t other_end = has_selection() ? state_.anchor : place;
  replace(std::min(state_.cursor, other_end), std::max(state_.cursor, other_end), {});
}

void TextEditor::copy() const {
  if (secret_ || !has_selection()) return;
  SDL_SetClipboardText(state_.text.substr(selection_begin(), selection_end() - selection_begin()).c_str());
}

void TextEditor::paste() {
  const SdlPointer<char, SDL_free> copied(SDL_GetClipboardText());
  if (copied && *copied != '\0') replace(selection_begin(), selection_end(), copied.get());
}

void TextEditor::restore(std::deque<State>& from, std::deque<State>& other) {
  if (from.empty()) return;
  other.push_back(std::move(state_));
  state_ = std::move(from.back());
  from.pop_back();
}

}  // namespace mastaba
