#include "platform/fonts/installed_fonts.hpp"

#include <dwrite.h>
#include <wrl/client.h>

#include <filesystem>
#include <vector>

namespace mastaba {
namespace {

using Microsoft::WRL::ComPtr;

// The bold face of each family, with those of Windows' own interface first.
std::vector<ComPtr<IDWriteFont>> fonts_by_likeness() {
  ComPtr<IDWriteFactory> factory;
  ComPtr<IDWriteFontCollection> families;
  if (FAILED(::DWriteCreateFactory(DWRITE_FACTORY_TYPE_SHARED, __uuidof(IDWriteFactory),
                                   reinterpret_cast<IUnknown**>(factory.GetAddressOf()))) ||
      FAILED(factory->GetSystemFontCollection(families.GetAddressOf(), FALSE)))
    return {};
  std::vector<ComPtr<IDWriteFont>> fonts;
  const auto add_family = [&](UINT32 index) {
    ComPtr<IDWriteFontFamily> family;
    ComPtr<IDWriteFont> font;
    if (SUCCEEDED(families->GetFontFamily(index, family.GetAddressOf())) &&
        SUCCEEDED(family->GetFirstMatchingFont(DWRITE_FONT_WEIGHT_BOLD, DWRITE_FONT_STRETCH_NORMAL,
                                               DWRITE_FONT_STYLE_NORMAL, font.GetAddressOf())))
      fonts.push_back(font);
  };
  for (const wchar_t* name :
       {L"Segoe UI", L"Microsoft YaHei UI", L"Yu Gothic UI", L"Malgun Gothic", L"Nirmala UI"}) {
    UINT32 index = 0;
    BOOL exists = FALSE;
    if (SUCCEEDED(families->FindFamilyName(name, &index, &exists)) && exists != FALSE) add_family(index);
  }
  for (UINT32 index = 0; index < families->GetFontFamilyCount(); ++index) add_family(index);
  return fonts;
}

// Nothing for a font that is not one file on this machine.
std::optional<SystemFont> file_of(IDWriteFont& font) {
  ComPtr<IDWriteFontFace> face;
  ComPtr<IDWriteFontFile> file;
  ComPtr<IDWriteFontFileLoader> loader;
  ComPtr<IDWriteLocalFontFileLoader> local;
  UINT32 files = 1;
  const void* key = nullptr;
  UINT32 key_bytes = 0;
  UINT32 length = 0;
  if (FAILED(font.CreateFontFace(face.GetAddressOf())) ||
      FAILED(face->GetFiles(&files, file.GetAddressOf())) ||
      FAILED(file->GetReferenceKey(&key, &key_bytes)) || FAILED(file->GetLoader(loader.GetAddressOf())) ||
      FAILED(loader.As(&local)) || FAILED(local->GetFilePathLengthFromKey(key, key_bytes, &length)))
    return std::nullopt;
  std::wstring path(length, L'\0');
  if (FAILED(local->GetFilePathFromKey(key, key_bytes, path.data(), length + 1))) return std::nullopt;
  return SystemFont{std::filesystem::path(path).string(), static_cast<int>(face->GetIndex())};
}

}  // namespace

std::optional<SystemFont> installed_font_with(char32_t letter) {
  // They are never released, since DirectWrite may be gone by the time that statics are destroyed.
  static const auto& fonts = *new std::vector(fonts_by_likeness());
  for (const ComPtr<IDWriteFont>& font : fonts) {
    BOOL has_letter = FALSE;
    if (FAILED(font->HasCharacter(letter, &has_letter)) || has_letter == FALSE) continue;
    if (std::optional<SystemFont> found = file_of(*font.Get())) return found;
  }
  return std::nullopt;
}

}  // namespace mastaba
