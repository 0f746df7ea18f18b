// How providers' tokens begin. The first list is the facts of gitleaks' default rules (MIT licence,
// github.com/gitleaks/gitleaks, config/gitleaks.toml at 0049b04): compare it with that file to bring it up to date.
const list = (text: string): string[] => text.trim().split(/\s+/);

const FROM_GITLEAKS = list(`
  A3- ABIA ABSK ACCA AGE-SECRET-KEY-1 AIza AKCp AKIA API- AQVN ASIA ATATT3 CLOJARS_ EAAA EAAC EAAM EZAK EZTK FLWSECK_
  GR1348941 HRKU- LTAI NRAK- NRII- NRJS- PMAK- SG. SK ZXlK access-development- access-production- access-sandbox-
  api_org_ bedrock-api-key- cmVmd dapi dnkey- doo_v1_ dop_v1_ dor_v1_ dp.pt. dt0c01. duffel_ eyJ fio-u- fm1a_ fm1r_
  fm2_ fo1_ gho_ ghp_ ghr_ ghs_ ghu_ github_pat_ glagent- glc_ glcbt- gldt- glffct- glft- glimt- gloas- glpat- glptt-
  glrt- glsa_ glsoat- hf_ hvb. hvs. ico- key- lin_api_ live_ npm_ ntn_ ops_ p8e- pat. pnu_ pplx- pscale_ pul- pypi-
  rdme_ rk_live_ rk_prod_ rk_test_ rubygems_ s-s4t2 sat. sgp_ sha256~ shippo_ shpat_ shpca_ shppa_ shpss_ sk- sk_ sl.
  sm_aat_ sm_pat_ sm_sat_ sntrys_ sntryu_ sq0atp- sqa_ sqp_ squ_ tfp_ tk-us- v1.0- xapp- xkeysib- xoxa- xoxb- xoxe-
  xoxe. xoxo- xoxp- xoxr- xoxs-
`);

const OTHERS = list(`
  GOCSPX- bkua_ dckr_pat_ dp.st. figd_ gsk_ lsv2_ nfp_ nvapi- pat-eu1- pat-na1- phx_ r8_ sb_secret_ sbp_ secret_
  sq0csp- tskey- tvly- whsec_ xai- ya29.
`);

export const PREFIXES = [...FROM_GITLEAKS, ...OTHERS];
