/* XML through libxml2, with no network and no external entities. It also bounds the nesting. */
#include "document.h"

#include "failure.h"

#include <libxml/parser.h>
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

static json_t *convert(xmlNode *element)
{
    json_t *tree = json_pack("{s:s, s:{}, s:[]}", "tag", element->name, "attributes", "children");
    bool ok = tree && copy_attributes(json_object_get(tree, "attributes"), element);
    for (xmlNode *child = xmlFirstElementChild(element); ok && child;
         child = xmlNextElementSibling(child))
        ok = json_array_append_new(json_object_get(tree, "children"), convert(child)) == 0;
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

/* A property list is only checked here: libplist reads it, but cannot say where one is broken. */
json_t *weft_xml_tree(const weft_bytes *bytes, bool *is_plist)
{
    size_t blank = strspn(bytes->data, " \t\r\n");
    xmlParserCtxt *parser = xmlNewParserCtxt();
    xmlDoc *xml =
        parser ? xmlCtxtReadMemory(parser, bytes->data + blank, (int)(bytes->size - blank), NULL,
                                   NULL, XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING)
               : NULL;
    xmlNode *root = xml ? xmlDocGetRootElement(xml) : NULL;
    *is_plist = root && xmlStrEqual(root->name, (const xmlChar *)"plist");
    json_t *tree = root && !*is_plist ? convert(root) : NULL;
    if (!tree && !*is_plist)
        report_syntax(parser);
    xmlFreeDoc(xml);
    xmlFreeParserCtxt(parser);
    return tree;
}
