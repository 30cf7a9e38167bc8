/* The results of scene tests as JUnit XML. */
#include "render_tests.h"

#include "engine/base/failure.h"

#include <libxml/tree.h>
#include <stdio.h>
#include <string.h>

#define XML(text) ((const xmlChar *)(text))

static void set_count(xmlNode *element, const char *name, size_t count)
{
    char digits[24];
    (void)snprintf(digits, sizeof digits, "%zu", count);
    xmlNewProp(element, XML(name), XML(digits));
}

/* XML has no way to write most control characters. */
static void append_lines(weft_string_builder *text, const char *lines)
{
    char *copy = weft_copy_text(lines);
    text->failed |= !copy;
    for (char *line = copy, *end; line; line = end) {
        end = strchr(line, '\n');
        if (end)
            *end++ = '\0';
        weft_string_append_name(text, line);
        weft_string_printf(text, end ? "\n" : "");
    }
    weft_free(copy);
}

static void add_failure(xmlNode *testcase, const char *message)
{
    weft_string_builder text = {0};
    append_lines(&text, message);
    xmlNode *failure =
        xmlNewTextChild(testcase, NULL, XML("failure"), XML(weft_string_text(&text)));
    if (text.bytes.count)
        text.bytes.items[strcspn(text.bytes.items, "\n")] = '\0';
    xmlNewProp(failure, XML("message"), XML(weft_string_text(&text)));
    weft_string_free(&text);
}

/* Returns whether the test failed. */
static bool add_test(xmlNode *suite, const char *suite_name, const json_t *test)
{
    xmlNode *testcase = xmlNewChild(suite, NULL, XML("testcase"), NULL);
    xmlNewProp(testcase, XML("name"), XML(json_string_value(json_object_get(test, "name"))));
    xmlNewProp(testcase, XML("classname"), XML(suite_name));
    long long milliseconds = json_integer_value(json_object_get(test, "milliseconds"));
    char seconds[32];
    (void)snprintf(seconds, sizeof seconds, "%lld.%03lld", milliseconds / 1000,
                   milliseconds % 1000);
    xmlNewProp(testcase, XML("time"), XML(seconds));
    bool failed = !json_is_true(json_object_get(test, "passed"));
    if (failed)
        add_failure(testcase, json_string_value(json_object_get(test, "message")));
    return failed;
}

bool weft_save_junit(const char *path, const char *suite, const json_t *tests)
{
    xmlDoc *document = xmlNewDoc(XML("1.0"));
    xmlNode *top = xmlNewNode(NULL, XML("testsuites"));
    xmlDocSetRootElement(document, top);
    xmlNode *element = xmlNewChild(top, NULL, XML("testsuite"), NULL);
    xmlNewProp(element, XML("name"), XML(suite));
    size_t failures = 0;
    for (size_t i = 0; i < json_array_size(tests); i++)
        failures += add_test(element, suite, json_array_get(tests, i));
    set_count(element, "tests", json_array_size(tests));
    set_count(element, "failures", failures);
    set_count(element, "errors", 0);

    xmlChar *bytes = NULL;
    int size = 0;
    xmlDocDumpFormatMemoryEnc(document, &bytes, &size, "UTF-8", 1);
    xmlFreeDoc(document);
    if (!bytes)
        return weft_fail(WEFT_ERROR_MEMORY, "out of memory while writing JUnit XML");
    weft_string_builder text = {0};
    weft_string_append(&text, (const char *)bytes, (size_t)size);
    xmlFree(bytes);
    bool ok = weft_string_save(&text, path);
    weft_string_free(&text);
    return ok;
}
