#pragma once

#include <functional>
#include <span>

#include "text/embedded_file.hpp"

namespace referee::web {

/// The files of page/, and CodeMirror's.
[[nodiscard]] std::span<const text::EmbeddedFile> page_files();

/// Serves the page until the process is ended. Throws as serve() does.
void serve_page(int port, const std::function<void(int port)>& on_ready);

}  // namespace referee::web
