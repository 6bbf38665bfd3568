// Lets JavaScript pass a function of its own as a shove_file_reader.
#include <shove/shove.h>

__attribute__((import_name("read_file"))) bool read_file(shove_text path, const uint8_t** bytes,
                                                         uint32_t* count, void* context);

__attribute__((export_name("file_reader"))) shove_file_reader file_reader(void) {
  return read_file;
}
