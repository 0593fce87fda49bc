/* Stands in for gettext when GLib is built, since gpssc's messages are not translated. */
#define LC_MESSAGES 1729 /* Windows has no such category */
#define gettext(text) ((char *)(text))
#define dgettext(domain, text) gettext(text)
#define dcgettext(domain, text, category) gettext(text)
#define dngettext(domain, one, many, count) gettext((count) == 1 ? (one) : (many))
#define textdomain(domain) "messages"
#define bindtextdomain(domain, folder) ((void)0)
#define bind_textdomain_codeset(domain, codeset) (codeset)
