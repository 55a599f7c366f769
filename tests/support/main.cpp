#define BOOST_TEST_MODULE slalom
#include <boost/test/unit_test.hpp>
