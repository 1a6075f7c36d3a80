#include "judge/export/yaml.hpp"

#include <yaml.h>

#include <new>
#include <nlohmann/json.hpp>

namespace referee::judge::exporting {
namespace {

int add_scalar(yaml_document_t& document, std::string text, yaml_scalar_style_t style) {
  return yaml_document_add_scalar(&document, nullptr, reinterpret_cast<yaml_char_t*>(text.data()),
                                  static_cast<int>(text.size()), style);
}

int add_node(yaml_document_t& document, const problems::Json& value) {
  // Unquoted, a title such as `no` or `1e3` would be read as something else.
  if (value.is_string()) return add_scalar(document, value, YAML_DOUBLE_QUOTED_SCALAR_STYLE);
  if (value.is_primitive()) return add_scalar(document, value.dump(), YAML_PLAIN_SCALAR_STYLE);
  if (value.is_array()) {
    const int sequence = yaml_document_add_sequence(&document, nullptr, YAML_FLOW_SEQUENCE_STYLE);
    for (const problems::Json& item : value)
      yaml_document_append_sequence_item(&document, sequence, add_node(document, item));
    return sequence;
  }
  const int mapping = yaml_document_add_mapping(&document, nullptr, YAML_BLOCK_MAPPING_STYLE);
  for (const auto& [name, item] : value.items()) {
    const int key = add_scalar(document, name, YAML_PLAIN_SCALAR_STYLE);
    yaml_document_append_mapping_pair(&document, mapping, key, add_node(document, item));
  }
  return mapping;
}

int append_bytes(void* text, unsigned char* bytes, std::size_t count) {
  static_cast<std::string*>(text)->append(bytes, bytes + count);
  return 1;
}

}  // namespace

std::string to_yaml(const problems::Json& value) {
  yaml_document_t document;
  yaml_emitter_t emitter;
  if (yaml_document_initialize(&document, nullptr, nullptr, nullptr, 1, 1) == 0 ||
      yaml_emitter_initialize(&emitter) == 0)
    throw std::bad_alloc();
  add_node(document, value);
  std::string text;
  yaml_emitter_set_output(&emitter, append_bytes, &text);
  yaml_emitter_set_width(&emitter, -1);
  // This also frees the document.
  const bool is_written = yaml_emitter_dump(&emitter, &document) != 0;
  yaml_emitter_delete(&emitter);
  if (!is_written) throw std::bad_alloc();
  return text;
}

}  // namespace referee::judge::exporting
