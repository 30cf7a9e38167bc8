/* Parses XML with libxml2, with no network access and no external entities. */
#include "parsers.h"

#include <libxml/parserInternals.h>

json_t *weft_xml_text(const xmlNode *node)
{
    xmlChar *content = xmlNodeGetContent(node);
    json_t *text = json_string(node->children ? (const char *)content : "");
    xmlFree(content);
    return weft_json_check_value(text);
}

bool weft_check_xml_depth(const xmlNode *element, int depth)
{
    return depth <= WEFT_MAX_DOCUMENT_DEPTH ||
           weft_fail(WEFT_ERROR_LIMIT, "line %ld: elements nest past the limit of %d",
                     xmlGetLineNo(element), WEFT_MAX_DOCUMENT_DEPTH);
}

static bool copy_text(json_t *object, const char *key, const xmlNode *node)
{
    json_t *text = weft_xml_text(node);
    return text && weft_json_check_result(json_object_set_new(object, key, text));
}

static json_t *convert(xmlNode *element, int depth)
{
    if (!weft_check_xml_depth(element, depth))
        return NULL;
    json_t *tree = weft_json_check_value(
        json_pack("{s:s, s:{}, s:[]}", "tag", element->name, "attributes", "children"));
    xmlNode *child = xmlFirstElementChild(element);
    bool ok = tree && (child || !element->children || copy_text(tree, "text", element));
    for (xmlAttr *next = element->properties; ok && next; next = next->next)
        ok = copy_text(weft_element_attributes(tree), (const char *)next->name, (xmlNode *)next);
    for (; ok && child; child = xmlNextElementSibling(child)) {
        json_t *item = convert(child, depth + 1);
        ok = item &&
             weft_json_check_result(json_array_append_new(weft_element_children(tree), item));
    }
    if (ok)
        return tree;
    json_decref(tree);
    return NULL;
}

static void report_syntax(xmlParserCtxt *parser)
{
    const xmlError *error = parser ? xmlCtxtGetLastError(parser) : NULL;
    if (!error || !error->message || error->code == XML_ERR_NO_MEMORY)
        weft_report(WEFT_ERROR_MEMORY, "out of memory");
    else if (strstr(error->message, "proper UTF-8"))
        weft_report(WEFT_ERROR_FORMAT,
                    "line %d: the text is not UTF-8, and the file declares no other encoding; save "
                    "it as UTF-8, or name its encoding in the <?xml?> line",
                    error->line);
    else
        weft_report(WEFT_ERROR_FORMAT, "line %d: not valid XML: %.*s", error->line,
                    (int)strcspn(error->message, "\n"), error->message);
}

/* A large tile map's data exceeds libxml2's limit on one text node. Lifting that limit also
 * disables its guard against entity expansion, so it is lifted only for a file that, read as UTF-8,
 * declares no entities. */
static int options_for(const weft_bytes *bytes)
{
    bool lift_limit = bytes->size > XML_MAX_TEXT_LENGTH && strlen(bytes->data) == bytes->size &&
                      !strstr(bytes->data, "<!ENTITY");
    return XML_PARSE_NONET | XML_PARSE_BIG_LINES | XML_PARSE_NOERROR | XML_PARSE_NOWARNING |
           (lift_limit ? XML_PARSE_HUGE | XML_PARSE_IGNORE_ENC : 0);
}

/* Each use of an entity is a copy of it, so a small file could fill memory. */
static bool check_entities(const xmlDoc *xml)
{
    return !xml->intSubset || !xml->intSubset->entities ||
           weft_fail(WEFT_ERROR_UNSUPPORTED,
                     "the XML declares entities; write their text in place");
}

/* XML allows no white space before its declaration, but real files have it, so it is skipped. Other
 * leading white space is kept, so that line numbers are right. */
static xmlDoc *parse(xmlParserCtxt *parser, const weft_bytes *bytes)
{
    size_t spaces = strspn(bytes->data, WEFT_WHITESPACE);
    size_t skipped = strncmp(bytes->data + spaces, "<?xml", 5) == 0 ? spaces : 0;
    return xmlCtxtReadMemory(parser, bytes->data + skipped, (int)(bytes->size - skipped), NULL,
                             NULL, options_for(bytes));
}

json_t *weft_xml_tree(const weft_bytes *bytes, weft_syntax *syntax)
{
    xmlParserCtxt *parser = xmlNewParserCtxt();
    xmlDoc *xml = parser ? parse(parser, bytes) : NULL;
    xmlNode *root = xml ? xmlDocGetRootElement(xml) : NULL;
    json_t *tree = NULL;
    if (!root) {
        report_syntax(parser);
    } else if (check_entities(xml)) {
        bool is_plist = xmlStrEqual(root->name, (const xmlChar *)"plist");
        *syntax = is_plist ? WEFT_SYNTAX_PLIST : WEFT_SYNTAX_XML;
        tree = is_plist ? weft_xml_plist_tree(root) : convert(root, 1);
    }
    xmlFreeDoc(xml);
    xmlFreeParserCtxt(parser);
    return tree;
}
