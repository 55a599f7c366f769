#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

struct XXH3_state_s;

namespace slalom {

// 128 bits of xxHash, as 32 hexadecimal digits.
class Hash {
 public:
  Hash();
  void add(std::span<const std::byte> bytes);
  std::string digits() const;

 private:
  std::shared_ptr<XXH3_state_s> state_;
};

std::string hash_of(std::string_view bytes);

}  // namespace slalom
