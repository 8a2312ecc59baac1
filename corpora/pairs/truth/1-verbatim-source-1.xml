<document reference="1-verbatim.txt">
  <feature name="plagiarism" this_offset="210" this_length="332" source_reference="source-1.txt" source_offset="213" source_length="332"/>
</document>
