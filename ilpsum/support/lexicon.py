"""Word lists for the cut rules and the guards. Verbs and nouns are lemmas."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


VERBS = ("VERB", "AUX")
SUBJECTS = ("nsubj", "nsubjpass", "csubj", "expl")

NEGATIONS = _words(
    "not n't never no none nobody nothing nowhere neither nor cannot without hardly barely scarcely rarely "
    "seldom few little"
)
QUALIFIERS = _words(  # a claim with one of these does not imply the claim without it
    """allegedly reportedly apparently supposedly purportedly seemingly ostensibly presumably arguably possibly
    probably perhaps maybe likely unlikely potentially nearly almost about around approximately roughly virtually
    partly partially mostly largely only often sometimes usually falsely wrongly mistakenly unsuccessfully formerly
    former ex fake false alleged suspected accused supposed purported presumed apparent possible potential probable
    fictional mock attempted failed planned proposed expected estimated future"""
)
UNDOING = _words(  # too rare in cuts for the learned guard to know, and too grave to lose
    "overturn quash reverse vacate rescind revoke retract recant withdraw acquit exonerate dismiss debunk disprove"
)
REPORTING = _words(
    """say tell report confirm claim allege accuse argue assert insist suggest believe think state add announce
    write warn explain note testify contend maintain suspect estimate admit deny recall ask tweet declare
    acknowledge predict fear show indicate seem appear accord speculate charge hope continue reply"""
)

PLACE_PREPOSITIONS = _words("in at near outside across throughout inside around off on aboard along from")
TIME_PREPOSITIONS = _words("on in at during since after before over around throughout")
FREE_PREPOSITIONS = _words("during despite amid following after alongside via because due")
LIGHT_NOUNS = _words(
    """thing way time one kind sort type part role place point side number amount lot level rate matter
    deal sense manner fashion basis condition state situation position form case term news idea step look
    difference change increase rise decline drop interest end start life day year week month moment
    period area issue problem question effect impact result experience job history name presence share
    member leader people person man woman country city range variety degree extent scale stage shape friend"""
)
OCCASIONS = _words(
    """statement interview conference release report speech letter post email e-mail briefing hearing ceremony
    meeting address message video filing appearance visit trip event rally summit editorial tweet remark
    court home hospital website blog page call phone telephone"""
)
SUBORDINATORS = _words("because after when while although though since as before whereas where")
CONNECTIVES = _words(
    "but and so yet however meanwhile still also instead nevertheless nonetheless moreover furthermore then "
    "therefore thus besides plus indeed additionally likewise similarly consequently hence anyway well or"
)
PLAIN_ADVERBS = _words(
    """also now already currently recently really very extremely highly actually simply quickly quietly finally
    eventually ultimately certainly clearly obviously definitely successfully suddenly swiftly promptly
    subsequently later then still even again repeatedly formally strongly deeply truly incredibly totally
    absolutely rapidly sharply significantly dramatically meanwhile however indeed nevertheless nonetheless
    moreover furthermore therefore thus additionally similarly overnight unanimously personally carefully
    fiercely brutally actively greatly substantially empirically experimentally surprisingly unfortunately
    importantly interestingly"""
)
PLAIN_ADJECTIVES = _words(
    """new novel major massive huge large big small tiny vast enormous giant famous famed renowned legendary popular
    prominent notorious infamous iconic controversial historic dramatic stunning spectacular remarkable
    extraordinary impressive powerful deadly brutal violent fierce bitter intense devastating horrific tragic
    shocking beautiful elegant lavish luxurious sprawling busy bustling key crucial vital important significant
    substantial extensive comprehensive widespread sweeping broad lengthy brief recent current ongoing entire
    whole longtime veteran senior young elderly coastal nearby neighboring upcoming official formal nationwide
    rare unusual unprecedented simple efficient effective robust scathing heated tense troubled embattled
    beloved acclaimed celebrated talented prestigious influential ambitious actual overall total various
    numerous severe serious emotional bizarre mysterious wealthy volatile restive bloody grisly gruesome fresh
    classic"""
)
ROLES = _words(
    """president minister secretary chief director chairman chairwoman chancellor governor gov. senator sen. rep.
    mayor judge justice attorney prosecutor lawyer spokesman spokeswoman spokesperson commissioner sheriff
    general gen. lt. col. sgt. capt. maj. adm. officer ambassador coach manager captain ceo founder leader
    speaker professor dr. rev. actor actress singer star champion striker midfielder quarterback driver
    correspondent analyst editor author writer journalist executive owner host candidate"""
)
