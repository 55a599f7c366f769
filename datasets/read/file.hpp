// From a path to its bytes, and from bytes to text.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace slalom::data {

// The content of a file, unpacked if it is gzipped. Throws InputError.
std::string read_bytes(const std::filesystem::path& file);

// Gives back the memory of bytes that will not be read again.
void release_pages(std::string_view bytes);

// What a folder holds, sorted, without hidden names. Nothing, for a file. Throws InputError.
std::vector<std::filesystem::path> visible_entries(const std::filesystem::path& folder);

// Throws InputError if so many bytes are past the limit, or are too many to have come from `packed`.
void check_unpacked_size(std::string_view origin, std::size_t bytes, std::size_t packed);

// UTF-8 whose lines end in "\n" or "\r\n", with no byte-order mark. Throws InputError.
std::string decode(std::string bytes, std::string_view origin);

}  // namespace slalom::data
