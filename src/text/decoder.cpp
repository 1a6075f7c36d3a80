#include "text/decoder.hpp"

#include <fmt/format.h>

#include <cstring>
#include <utility>

#include "text/display.hpp"
#include "text/error.hpp"
#include "text/utf8.hpp"

namespace referee::text {
namespace {

constexpr std::size_t kPieceSize = std::size_t{1} << 16;
constexpr char kCtrlZ = 0x1A;
constexpr char32_t kMinusSign = 0x2212;
constexpr std::string_view kReplacement = "\uFFFD";

bool is_space(char32_t code) {
  return code == '\f' || code == '\v' || code == 0xA0 || (code >= 0x2000 && code <= 0x200A) ||
         code == 0x202F || code == 0x205F || code == 0x3000;
}

/// Byte order marks, also those left inside by joining files, and other marks of no width.
bool is_invisible(char32_t code) {
  return code == 0xFEFF || code == 0x200B || code == 0x200E || code == 0x200F || code == 0x2060;
}

bool is_plain(char byte) {
  return static_cast<signed char>(byte) >= ' ' || byte == '\n' || byte == '\t';
}

/// The length of the start of `bytes` that needs no decoding.
std::size_t plain_prefix(std::string_view bytes) {
  constexpr std::size_t kBlock = 64;
  std::size_t length = 0;
  for (; length + kBlock <= bytes.size(); length += kBlock) {
    // Without an early exit the compiler tests a whole block in vectors.
    unsigned char special = 0;
    for (const char byte : bytes.substr(length, kBlock)) {
      special |= static_cast<unsigned char>(!is_plain(byte));
    }
    if (special != 0) break;
  }
  while (length < bytes.size() && is_plain(bytes[length])) ++length;
  return length;
}

}  // namespace

const char* utf16_name(std::string_view start) {
  if (start.size() < 2) return nullptr;
  // Without a byte order mark, the zero half of a first ASCII character gives UTF-16 away.
  if (start.starts_with("\xFF\xFE") || (start[0] != 0 && start[1] == 0)) return "UTF-16LE";
  if (start.starts_with("\xFE\xFF") || (start[0] == 0 && start[1] != 0)) return "UTF-16BE";
  return nullptr;
}

Decoder::Decoder(Source source) : source_(std::move(source)), bytes_(kPieceSize, '\0') {}

bool Decoder::append_to(std::string& text) {
  const std::size_t old_size = text.size();
  typeset_spaces_.clear();
  while (text.size() == old_size && !exhausted_) {
    const std::size_t count = source_.read(std::span(bytes_).subspan(undecoded_));
    exhausted_ = count == 0;
    undecoded_ += count;
    if (!started_ && undecoded_ < 2 && !exhausted_) continue;

    const std::string_view bytes(bytes_.data(), undecoded_);
    if (!std::exchange(started_, true)) {
      if (const char* name = utf16_name(bytes)) utf16_ = std::make_unique<Converter>(name, "UTF-8");
    }
    const std::size_t used = utf16_ ? decode_utf16(bytes, text) : decode_utf8(bytes, text);
    undecoded_ -= used;
    std::memmove(bytes_.data(), bytes_.data() + used, undecoded_);
  }
  return text.size() > old_size;
}

std::size_t Decoder::decode_utf8(std::string_view bytes, std::string& text) {
  std::string_view rest = bytes;
  while (!rest.empty()) {
    const std::size_t plain = after_carriage_return_ || after_ctrl_z_ ? 0 : plain_prefix(rest);
    if (plain > 0) {
      text += rest.substr(0, plain);
      rest.remove_prefix(plain);
      continue;
    }
    if (!exhausted_ && is_unfinished_character(rest)) break;
    // A byte that is not UTF-8 is read as Latin-1, which has the no-break space of Windows too.
    const Character character = first_character(rest);
    append_character(character.code, text);
    rest.remove_prefix(character.length);
  }
  return bytes.size() - rest.size();
}

std::size_t Decoder::decode_utf16(std::string_view bytes, std::string& text) {
  // Two bytes become three at most, so iconv never stops for want of room.
  std::string utf8(2 * bytes.size(), '\0');
  std::string_view rest = bytes;
  while (!rest.empty()) {
    const auto [read, written, unfinished] = utf16_->convert(rest, utf8);
    decode_utf8({utf8.data(), written}, text);
    rest.remove_prefix(read);
    if (rest.empty() || (unfinished && !exhausted_)) break;
    // Half a character: the file is damaged, unless a tool added a one-byte ending to it.
    decode_utf8(rest == "\n" || rest == "\x1A" ? rest : kReplacement, text);
    rest.remove_prefix(rest.size() == 1 ? 1 : 2);
  }
  return bytes.size() - rest.size();
}

void Decoder::append_character(char32_t code, std::string& text) {
  if (is_invisible(code)) return;
  if (std::exchange(after_carriage_return_, code == '\r') && code == '\n') return;
  if (code == '\r') code = '\n';
  if (is_space(code)) {
    const bool after_digit = !text.empty() && text.back() >= '0' && text.back() <= '9';
    if (after_digit && code > 0x7F && !after_ctrl_z_)
      typeset_spaces_.push_back({text.size(), code});
    code = ' ';
  }
  if (code == kMinusSign) code = '-';

  if (code == kCtrlZ) {
    after_ctrl_z_ = true;
    return;
  }
  if (after_ctrl_z_) {
    if (code == ' ' || code == '\n' || code == '\t') return;
    // It did not close the file after all. Pass it on, so that the reader can point at it.
    after_ctrl_z_ = false;
    text += kCtrlZ;
  }
  append_utf8(text, code);
}

std::string read_text(Source source, std::size_t max_bytes) {
  Decoder decoder(std::move(source));
  std::string text;
  while (decoder.append_to(text)) {
    if (text.size() > max_bytes) {
      throw LimitError(fmt::format("{} is longer than the limit of {} bytes",
                                   printable(decoder.name()), max_bytes));
    }
  }
  return text;
}

}  // namespace referee::text
