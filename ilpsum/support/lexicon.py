"""Word lists for the cut rules and the guards. Verbs and nouns are lemmas."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


VERBS = ("VERB", "AUX")
SUBJECTS = ("nsubj", "nsubjpass", "csubj", "expl")

NEGATIONS = _words(
    "not n't never no none nobody nothing nowhere neither nor cannot without hardly barely scarcely rarely "
    "seldom few little"
)
HEDGES = _words(
    """allegedly reportedly apparently supposedly purportedly seemingly ostensibly presumably arguably possibly
    probably perhaps maybe likely unlikely potentially nearly almost about around approximately roughly
    virtually practically partly partially mostly largely mainly only just merely least most often sometimes
    usually typically generally occasionally falsely wrongly wrongfully mistakenly erroneously incorrectly
    accidentally unintentionally inadvertently unsuccessfully temporarily initially originally formerly
    previously once tentatively provisionally conditionally theoretically hypothetically jokingly slightly
    somewhat relatively disproportionately otherwise yet longer anymore less too enough poorly badly illegally legally
    officially publicly directly necessarily immediately fully entirely completely briefly evidently
    conceivably reputedly nominally technically essentially effectively hopefully ideally normally"""
)
CHANGING_MODIFIERS = _words(
    """former fake suspected alleged accused supposed purported presumed reported apparent possible potential
    probable likely unlikely false counterfeit forged bogus phony fictional fictitious imaginary mock fraudulent
    artificial synthetic virtual toy replica attempted failed planned proposed intended expected estimated
    projected predicted future prospective aspiring would so self ex late past previous retired ousted deposed
    acting interim deputy vice assistant honorary outgoing incoming onetime erstwhile unconfirmed unverified
    unproven unfounded rumored disputed perceived claimed simulated hypothetical near partial non anti pro
    suspended canceled cancelled aborted foiled thwarted botched unsuccessful wrong wrongful involuntary"""
)
RATES = _words("daily weekly monthly yearly annually hourly nightly per each every apiece")
CONDITIONS = _words(
    "if unless until till provided providing assuming suppose supposing whether except lest pending barring "
    "depending without instead rather whenever wherever case event condition exchange return"
)
OPEN_CONDITIONS = _words("when once after before where as while")  # conditions, under "will" or "can"
REPORTING = _words(
    """say tell report confirm claim allege accuse argue assert insist suggest believe think state add announce
    write warn explain note testify contend maintain suspect estimate admit deny recall ask tweet declare
    acknowledge predict fear show indicate seem appear accord speculate charge hope continue reply"""
)
DENYING = _words("deny refuse fail ban prohibit forbid bar prevent stop avoid reject doubt lack oppose rule decline")
RESTRICTING = _words(
    "all every each any only first second third fourth fifth last most least few no same sole next top those "
    "anyone anybody anything everyone everything nobody nothing none percent % half majority more fewer dominant main"
)

PLACE_PREPOSITIONS = _words("in at near outside across throughout inside around off on aboard along from")
TIME_PREPOSITIONS = _words("on in at during since after before over around throughout")
FREE_PREPOSITIONS = _words("during despite amid following after alongside via because due")
NEEDS_A_PHRASE = _words(
    """be put place set lay locate base situate live remain stay lie sit stand keep leave get go come become
    involve result participate engage invest believe specialize succeed rely depend focus center concentrate
    aim look point direct target include range consist belong take bring turn end land arrive spend hold
    find make play name look trap catch implicate embroil root interest lock stick rank head send throw
    date stem derive suffer benefit differ vary hail emerge originate prevent stop bar ban separate distinguish
    protect save remove recover expel exempt move rise fall increase grow drop blame impose have feature hide"""
)
NEEDS_A_TIME = _words("last begin occur happen build found bear establish write schedule take see")
TIME_UNITS = _words("moment second minute hour day week month year decade century")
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
    eventually ultimately certainly clearly obviously definitely particularly especially successfully suddenly
    swiftly promptly subsequently later then still even again repeatedly formally strongly deeply truly
    incredibly totally absolutely rapidly sharply significantly dramatically specifically meanwhile however
    indeed instead nevertheless nonetheless moreover furthermore therefore thus additionally similarly
    overnight unanimously personally jointly carefully fiercely brutally actively greatly substantially
    empirically experimentally surprisingly unfortunately importantly interestingly here"""
)
PLAIN_ADJECTIVES = _words(
    """new novel major massive huge large big small tiny vast enormous giant famous famed renowned legendary
    popular prominent notorious infamous iconic controversial historic dramatic stunning spectacular remarkable
    extraordinary impressive powerful deadly brutal violent fierce bitter intense devastating horrific tragic
    shocking beautiful elegant lavish luxurious sprawling remote busy bustling key crucial vital important
    significant substantial extensive comprehensive widespread sweeping broad lengthy brief recent current
    ongoing entire whole longtime veteran senior young elderly northern southern eastern western northeastern
    northwestern southeastern southwestern central coastal nearby local neighboring upcoming annual official
    formal federal international nationwide global rare unusual unprecedented simple efficient effective
    robust scathing heated tense troubled embattled beloved acclaimed celebrated talented prestigious
    influential ambitious apparent actual overall total additional various numerous multiple several severe
    serious emotional bizarre mysterious wealthy volatile restive bloody grisly gruesome fresh classic"""
)
ROLES = _words(
    """president minister secretary chief director chairman chairwoman chancellor governor gov. senator sen. rep.
    mayor judge justice attorney prosecutor lawyer spokesman spokeswoman spokesperson commissioner sheriff
    general gen. lt. col. sgt. capt. maj. adm. officer ambassador coach manager captain ceo founder leader
    speaker professor dr. rev. actor actress singer star champion striker midfielder quarterback driver
    correspondent analyst editor author writer journalist executive owner host candidate"""
)
