/* XML through libxml2, with no network and no external entities. It also bounds the nesting. */
#include "document.h"

#include "failure.h"

#include <libxml/parserInternals.h>
#include <string.h>

static bool copy_attributes(json_t *attributes, xmlNode *element)
{
    for (xmlAttr *attribute = element->properties; attribute; attribute = attribute->next) {
        xmlChar *value = xmlNodeGetContent((xmlNode *)attribute);
        json_t *text = json_string(value ? (const char *)value : "");
        xmlFree(value);
        if (json_object_set_new(attributes, (const char *)attribute->name, text) != 0)
            return false;
    }
    return true;
}

static bool copy_text(json_t *tree, xmlNode *element)
{
    if (!element->children || xmlFirstElementChild(element))
        return true;
    xmlChar *content = xmlNodeGetContent(element);
    json_t *text = json_string((const char *)content);
    xmlFree(content);
    return json_object_set_new(tree, "text", text) == 0;
}

/* NULL after a report. */
static json_t *convert(xmlNode *element, int depth)
{
    if (depth > WEFT_MAX_DOCUMENT_DEPTH) {
        weft_report(WEFT_ERROR_LIMIT, "line %ld: elements nest past the limit of %d",
                    xmlGetLineNo(element), WEFT_MAX_DOCUMENT_DEPTH);
        return NULL;
    }
    json_t *tree = json_pack("{s:s, s:{}, s:[]}", "tag", element->name, "attributes", "children");
    bool ok = (tree && copy_attributes(json_object_get(tree, "attributes"), element) &&
               copy_text(tree, element)) ||
              weft_fail(WEFT_ERROR_MEMORY, "out of memory");
    for (xmlNode *child = xmlFirstElementChild(element); ok && child;
         child = xmlNextElementSibling(child)) {
        json_t *item = convert(child, depth + 1);
        ok = item && (json_array_append_new(json_object_get(tree, "children"), item) == 0 ||
                      weft_fail(WEFT_ERROR_MEMORY, "out of memory"));
    }
    if (ok)
        return tree;
    json_decref(tree);
    return NULL;
}

static void report_syntax(xmlParserCtxt *parser)
{
    const xmlError *error = parser ? xmlCtxtGetLastError(parser) : NULL;
    const char *message = error && error->message ? error->message : "out of memory";
    weft_report(WEFT_ERROR_FORMAT, "line %d: not valid XML: %.*s", error ? error->line : 0,
                (int)strcspn(message, "\n"), message);
}

/* A large map's data is past libxml2's limit on one text. Lifting that also lifts its guard against
 * entities that multiply, so it is done only for a file that, read as UTF-8, declares none. */
static int options_for(const weft_bytes *bytes)
{
    bool lifts = bytes->size > XML_MAX_TEXT_LENGTH && !strstr(bytes->data, "<!ENTITY");
    return XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING |
           (lifts ? XML_PARSE_HUGE | XML_PARSE_IGNORE_ENC : 0);
}

/* Each use of an entity is a copy of it, so a small file could fill memory. */
static bool check_entities(const xmlDoc *xml)
{
    return !xml->intSubset || !xml->intSubset->entities ||
           weft_fail(WEFT_ERROR_UNSUPPORTED,
                     "the XML declares entities; write their text in place");
}

/* A property list is only checked here: libplist reads it, but cannot say where one is broken. */
json_t *weft_xml_tree(const weft_bytes *bytes, bool *is_plist)
{
    size_t blank = strspn(bytes->data, " \t\r\n");
    xmlParserCtxt *parser = xmlNewParserCtxt();
    xmlDoc *xml = parser
                      ? xmlCtxtReadMemory(parser, bytes->data + blank, (int)(bytes->size - blank),
                                          NULL, NULL, options_for(bytes))
                      : NULL;
    xmlNode *root = xml ? xmlDocGetRootElement(xml) : NULL;
    bool ok = root && check_entities(xml);
    *is_plist = ok && xmlStrEqual(root->name, (const xmlChar *)"plist");
    json_t *tree = ok && !*is_plist ? convert(root, 1) : NULL;
    if (!root)
        report_syntax(parser);
    xmlFreeDoc(xml);
    xmlFreeParserCtxt(parser);
    return tree;
}
