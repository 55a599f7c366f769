#include <fmt/format.h>

#include <boost/test/unit_test.hpp>

#include "datasets/read/zip.hpp"
#include "tests/datasets/support.hpp"

using namespace slalom;
using namespace slalom::test;

namespace {

constexpr Part train = Part::train;

// Styles 1 to 4 are a built-in date, a custom date, a time, and a number with a unit.
std::string workbook(const std::string& rows, const std::string& properties = "") {
  const auto link = [](const char* id, const char* type, const char* file) {
    return fmt::format("<Relationship Id='{}' Type='relationships/{}' Target='{}'/>", id, type, file);
  };
  const auto sheet = [](const std::string& content) {
    return "<x:worksheet><x:sheetData>" + content + "</x:sheetData></x:worksheet>";
  };
  return data::to_zip(
      {{"xl/workbook.xml", "<workbook>" + properties +
                               "<sheets><sheet name='Old' state='hidden' r:id='b'/><sheet name='Data' "
                               "r:id='a'/></sheets></workbook>"},
       {"xl/_rels/workbook.xml.rels", "<Relationships>" + link("a", "worksheet", "/xl/a.xml") +
                                          link("b", "worksheet", "b.xml") + link("c", "styles", "c.xml") +
                                          link("d", "sharedStrings", "d.xml") + "</Relationships>"},
       {"xl/a.xml", sheet(rows)},
       {"xl/b.xml", sheet("<row><c><v>7</v></c><c><v>0.5</v></c></row>")},
       {"xl/c.xml",
        "<styleSheet><numFmt numFmtId='164' formatCode='[$-407]d\\.mmm\\ yy'/><numFmt numFmtId='165' "
        "formatCode='0.0 \"days\"'/><cellStyleXfs><xf numFmtId='14'/></cellStyleXfs><cellXfs><xf "
        "numFmtId='0'/><xf numFmtId='14'/><xf numFmtId='164'/><xf numFmtId='20'/><xf "
        "numFmtId='165'/></cellXfs></styleSheet>"},
       {"xl/d.xml",
        "<sst><si><t>x</t></si><si><r><t>a &amp; "
        "</t></r><r><t>\"b\"</t></r><rPh><t>reading</t></rPh></si></sst>"}});
}

// A table at B3, with these cells in its first column.
std::string with_cells(const Texts& cells, const std::string& properties = "") {
  return workbook(
      "<row r='3'><c r='B3' t='s'><v>0</v></c><c r='C3' t='inlineStr'><is><t>y</t></is></c></row>" +
          lines(static_cast<int>(cells.size()),
                [&](int i) {
                  return fmt::format("<row r='{0}'><c r='B{0}' {1}</c><c r='C{0}'><v>{0}.5</v></c></row>",
                                     2 * i + 4, cells[i]);
                }),
      properties);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(workbooks)

BOOST_AUTO_TEST_CASE(a_workbook_gives_what_its_csv_gives) {
  BOOST_TEST(split_of({case_file("t.xlsx")}).info.fingerprint ==
             split_of({case_file("t.csv")}).info.fingerprint);
}

// Excel's 45,322 is 31 January 2024, which is day 19,753.
BOOST_AUTO_TEST_CASE(dates_are_known_by_their_style) {
  CHECK_SAME(split_text(with_cells({"s='1'><v>45322</v>", "s='2'><v>45322.75</v>",
                                    "t='d'><v>2024-01-31T06:00:00</v>"}))
                 .inputs[train],
             {19753, 19753.75, 19753.25});
  CHECK_SAME(split_text(with_cells({"s='1'><v>43860</v>"}, "<workbookPr date1904='1'/>")).inputs[train],
             {19753});
  CHECK_SAME(split_text(with_cells({"s='3'><v>0.25</v>"})).inputs[train], {0.25});
  CHECK_SAME(split_text(with_cells({"s='4'><v>45322</v>"})).inputs[train], {45322});
}

BOOST_AUTO_TEST_CASE(a_formula_gives_its_saved_value) {
  CHECK_SAME(
      split_text(with_cells({"><f>1+1</f><v>1.234</v>", "t='e'><f>1/0</f><v>#DIV/0!</v>"})).inputs[train],
      {1.234, 1.234});
  CHECK_SAME(
      split_text(with_cells({"t='str'><f>A1</f><v>c</v>", "t='s'><v>1</v>", "t='b'><v>1</v>"})).input_names,
      {"x=a & \"b\"", "x=c", "x=TRUE"});
  check_says(refusal_of(with_cells({"><f>1+1</f><v/>"})),
             {"sheet 'Data', cell B4: the formula has no saved value"});
}

BOOST_AUTO_TEST_CASE(numbers_that_were_typed_as_text_have_their_own_marks) {
  CHECK_SAME(
      split_text(with_cells({"t='str'><v>3.850</v>", "t='str'><v>0,5</v>", "><v>1.234</v>"})).inputs[train],
      {3850, 0.5, 1.234});
}

BOOST_AUTO_TEST_CASE(a_fault_names_its_row_and_any_sheet_can_be_chosen) {
  const auto book = with_cells({"><v>1.5</v>", "><v>2.5</v>", "t='str'><v>3x</v>"});
  check_says(refusal_of(book), {"sheet 'Data', line 8", "'3x'"});
  CHECK_SAME(split_text(book, {.file = {.sheet = "old"}}).inputs[train], {7});
  check_says(refusal_of(book, {.file = {.sheet = "Dta"}}), {"did you mean 'Data'?"});
  check_says(refusal_of("x,y\n1,2\n", {.file = {.sheet = "Data"}}), {"--sheet is for Excel workbooks"});
}

BOOST_AUTO_TEST_CASE(a_damaged_or_vast_sheet_is_refused) {
  check_says(
      refusal_of(workbook("<row><c><v>1</v></c></row><row r='1048576'><c r='XFD1048576'><v>1</v></c></row>")),
      {"more than the limit of 100,000,000 cells"});
  check_says(refusal_of(with_cells({"t='s'><v>2</v>"})), {"a damaged cell near row 4"});
  check_says(refusal_of(workbook("<row>")), {"is damaged"});
}

BOOST_AUTO_TEST_SUITE_END()
