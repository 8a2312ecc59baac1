<document reference="3-synonyms.txt">
  <feature name="plagiarism" this_offset="126" this_length="381" source_reference="source-3.txt" source_offset="112" source_length="368"/>
</document>
