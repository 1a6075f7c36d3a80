#include "text/converter.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <cstdint>
#include <cstring>

#include "text/error.hpp"

namespace referee::text {

Converter::Converter(const char* from, const char* to) : descriptor_(::iconv_open(to, from)) {
  if (reinterpret_cast<std::intptr_t>(descriptor_) != -1) return;
  const int cause = errno;
  throw InputError(
      fmt::format("iconv cannot convert {} to {}: {}", from, to, std::strerror(cause)));
}

Converter::~Converter() {
  ::iconv_close(descriptor_);
}

Converter::Result Converter::convert(std::string_view bytes, std::span<char> into) {
  // iconv does not write to its input, though its signature says that it may.
  char* input = const_cast<char*>(bytes.data());
  char* output = into.data();
  std::size_t unread = bytes.size();
  std::size_t room = into.size();
  const bool stopped = ::iconv(descriptor_, &input, &unread, &output, &room) == SIZE_MAX;
  return {bytes.size() - unread, into.size() - room, stopped && errno == EINVAL};
}

}  // namespace referee::text
